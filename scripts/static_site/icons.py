"""The page's icon as a PNG, which is all that some home screens take."""

import struct
import zlib
from xml.etree import ElementTree

STRIPE, RED = (23, 26), b"\xe0\x20\x2f"  # as the icon's one path has them


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(svg: bytes, size: int) -> bytes:
    scale, rows = size / 32, []
    circles = ElementTree.fromstring(svg).findall(".//{*}circle")
    dots = [[float(each.attrib[name]) * scale for name in ("cx", "cy", "r")] for each in circles]
    for y in range(size):
        row = bytearray((RED if STRIPE[0] <= y / scale < STRIPE[1] else bytes(3)) * size)
        for cx, cy, r in dots:
            for x in range(int(cx - r), int(cx + r) + 1):
                if (cover := r + 0.5 - abs(complex(x + 0.5 - cx, y + 0.5 - cy))) > 0:
                    row[3 * x : 3 * x + 3] = [round(255 * min(cover, 1))] * 3
        rows.append(b"\0" + row)
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0))
    pixels = _chunk(b"IDAT", zlib.compress(b"".join(rows)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + _chunk(b"IEND", b"")
