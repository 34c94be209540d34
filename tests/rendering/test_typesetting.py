import io

from pypdf import PdfReader

import lifepath
from lifepath.rendering import typesetting
from lifepath.rendering.sheets.pdf import pdf


def test_a_sheet_needs_no_font_of_the_computers(monkeypatch):
    shipped = typesetting._fonts(False)
    monkeypatch.setattr(typesetting, "_fonts", lambda _: shipped)
    pages = PdfReader(io.BytesIO(pdf([lifepath.roll(seed=1, name="Пётр Ωμέγα ب")]))).pages
    fonts = {
        font.get_object()["/BaseFont"].split("+")[1]
        for page in pages
        for font in page["/Resources"]["/Font"].values()
    }
    assert {"DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-BoldOblique"} <= fonts
    words = "".join(page.extract_text() for page in pages)
    assert set("ПётрΩμέγαب⚀⚁⚂⚃⚄⚅") <= set(words)
