"""A small rule table and a pattern that uses it, written as people share them."""

import io
import zipfile

# A head moves east, leaving a trail.
CRAWL = """@RULE Crawl
An example that is not the pattern:
x = 1, y = 1, rule = Crawl
B!

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
0,0,0,0,1,1
1,0,0,0,a,2  # the trail
"""
COLOURED = CRAWL + "@COLORS\n1 255 0 0\n@NAMES\n1 head\n2 trail\n"
TWO_STATES = (
    "@RULE Two\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n"
)
CRAWLER = "#N Crawler\nx = 2, y = 1, rule = Crawl\nBA!\n"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
