"""The table on a terminal: the story in colour, and menus that leave only their answer behind."""

from contextlib import suppress
from textwrap import wrap
from typing import TextIO, cast

import questionary
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import create_output
from questionary.prompts.common import InquirerControl
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lifepath.api.prompts import OpenQuestion
from lifepath.cli.table_replies import COMMANDS, command_in, numbered, option_in
from lifepath.cli.table_screen import REFEREE, Screen, Turn, figures, table_rows
from lifepath.engine.saved import Event
from lifepath.errors import LifepathError
from lifepath.naming import plain

WIDEST = 120
WIDEST_NAME = 26
STYLE = questionary.Style(
    [
        ("qmark", "fg:ansicyan bold"),
        ("pointer", "fg:ansicyan bold"),
        ("answer", "fg:ansicyan bold"),
        ("status", "fg:ansiyellow"),
        ("key", "fg:ansicyan bold"),
        ("name", "bold"),
        ("suggested", "fg:ansigreen bold"),
    ]
)


class Terminal(Screen):
    interactive = True

    def __init__(self, out: TextIO) -> None:
        super().__init__(out)
        self.console = Console(file=out, highlight=False)
        self.output = create_output(out)

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(Text("\n".join(map(plain, text.split("\n"))), style))

    def event(self, event: Event) -> None:
        width = min(self.console.width, WIDEST) - 2
        row = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        row.add_column(width=width // 2 - 1)
        row.add_column(width=width // 2 - 1)
        colour = {True: "green", False: "red", None: "dim"}[event.success]
        row.add_row(Text(plain(event.text)), Text(figures(event), colour))
        self.console.print(row)

    def answered(self, question: OpenQuestion, option: str) -> None:
        asked = f"  {REFEREE + '. ' if question.referee else ''}{plain(question.prompt)} "
        self.console.print(Text.assemble((asked, "dim"), (plain(option), "cyan")))

    def ask(self, turn: Turn) -> str:
        if turn.question:
            return self._menu(turn, turn.question)
        assert turn.throw
        rows = [table_rows(turn.throw)] if turn.throw.rows else []
        asking = questionary.text(
            plain(turn.throw.prompt), style=STYLE, output=self.output, erase_when_done=True
        )
        hint = "Type the faces or their total; Enter alone has them thrown for you."
        return self._run(asking, turn, [*rows, hint], [])

    def _menu(self, turn: Turn, question: OpenQuestion) -> str:
        """Arrow keys move the pointer, and so does typing a number or name."""
        asking = questionary.select(
            plain(question.prompt),
            self._choices(question),
            qmark=f"[{REFEREE}]" if question.referee else "?",
            instruction=" ",
            use_jk_keys=False,
            style=STYLE,
            output=self.output,
            erase_when_done=True,
        )
        menu = next(
            control
            for control in asking.application.layout.find_all_controls()
            if isinstance(control, InquirerControl)
        )
        names = [each.name for each in question.options]
        menu.pointed_at = names.index(question.suggested)
        keys, typed = cast(KeyBindings, asking.application.key_bindings), [""]

        def retype(text: str) -> None:
            typed[0] = text[:80]
            with suppress(LifepathError):
                if text and not command_in(text, turn.commands, question):
                    menu.pointed_at = names.index(option_in(text, question))

        def move(rows: int) -> None:
            typed[0] = ""
            menu.pointed_at = (menu.pointed_at + rows) % len(names)

        def enter(event: KeyPressEvent) -> None:
            event.app.exit(result=typed[0].strip() or names[menu.pointed_at])

        for key, handler in {
            Keys.Any: lambda event: retype(typed[0] + event.data * event.data.isprintable()),
            Keys.Backspace: lambda _: retype(typed[0][:-1]),
            Keys.Up: lambda _: move(-1),
            Keys.Down: lambda _: move(1),
            Keys.ControlD: lambda event: event.app.exit(exception=EOFError),
            Keys.ControlJ: enter,
            Keys.Enter: enter,
        }.items():
            with suppress(ValueError, UnboundLocalError):
                keys.remove(key)
            keys.add(key)(handler)
        return self._run(asking, turn, [], typed)

    def _choices(self, question: OpenQuestion) -> list[questionary.Choice]:
        by_number = numbered(question)
        column = min(max(len(each.name) for each in question.options), WIDEST_NAME) + 2
        indent = 7 + column
        room = max(min(self.console.width, WIDEST) - indent - 1, 20)
        choices = []
        for place, each in enumerate(question.options, 1):
            gap = "\n" + " " * indent
            name, meaning = plain(each.name), gap.join(wrap(plain(each.meaning), room))
            title = [
                ("class:key", f"{place:2}  " if by_number else "    "),
                ("class:suggested" if each.name == question.suggested else "class:name", name),
                ("", gap if meaning and len(name) > column - 2 else " " * (column - len(name))),
                ("", meaning),
            ]
            choices.append(questionary.Choice(title, each.name))
        return choices

    def _run(
        self, asking: questionary.Question, turn: Turn, notes: list[str], typed: list[str]
    ) -> str:
        """Ask, with the sheet above the prompt and the commands below it."""
        width = self.console.width - 1
        above = "".join(f"\n{part}" for line in turn.status for part in wrap(plain(line), width))

        def below() -> StyleAndTextTuples:
            parts: StyleAndTextTuples = [
                ("", f"  {part}\n") for note in notes for part in wrap(note, width - 2)
            ]
            for name in turn.commands:
                parts += [("", "  "), ("class:key", name[0]), ("", name[1:])]
            if typed and typed[0]:
                command = command_in(typed[0], turn.commands, turn.question)
                parts += [("class:answer", f"\n> {typed[0]}")]
                parts += [("", f"   Enter: {COMMANDS[command]}")] if command else []
            elif typed:
                parts += [("", "\n> arrows, a number, a name or a command's letter; then Enter")]
            return parts

        def lines(control: FormattedTextControl) -> Window:
            return Window(control, dont_extend_height=True, height=None)

        app = asking.application
        header = lines(FormattedTextControl(above, "class:status"))
        whole = HSplit([header, app.layout.container, lines(FormattedTextControl(below))])
        app.layout = Layout(whole, app.layout.current_window)
        return str(asking.unsafe_ask())
