import io

from pypdf import PdfReader

import lifepath
from lifepath.jobs.runner import ProcessRunner
from lifepath.rendering import typesetting
from lifepath.rendering.sheets.pdf import pdf


def test_a_sheet_needs_no_font_of_the_computers(monkeypatch):
    shipped = typesetting._fonts(False)
    monkeypatch.setattr(typesetting, "_fonts", lambda _: shipped)
    sheet = lifepath.render(lifepath.roll(seed=1, name="Пётр Ωμέγα ب"), "pdf")
    pages = PdfReader(io.BytesIO(sheet)).pages
    fonts = {
        font.get_object()["/BaseFont"].split("+")[1]
        for page in pages
        for font in page["/Resources"]["/Font"].values()
    }
    assert {"DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-BoldOblique"} <= fonts
    words = "".join(page.extract_text() for page in pages)
    assert set("ПётрΩμέγαب⚀⚁⚂⚃⚄⚅") <= set(words)


def test_a_long_pdf_tells_its_progress_and_is_the_same_from_workers():
    crew, told = list(lifepath.roll_many(count=9, seed=1, terms=1)), []
    alone = lifepath.render(crew, "pdf", workers=1, progress=lambda *step: told.append(step))
    assert told[-1] == (9, 9)
    assert len(told) > 1
    assert pdf(crew, "a4", False, ProcessRunner(apart=True), None) == alone
