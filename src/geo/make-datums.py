"""Writes datums.json: the EPSG datums that lie 2 m or more from WGS 84, with their names and the codes of their CRSs.

Usage: python make-datums.py, with the latest pyproj installed.
"""

import itertools
import json
import pathlib
import re
import sqlite3

import pyproj

MAX_OFFSET_METRES = 1.9
database = sqlite3.connect(pathlib.Path(pyproj.datadir.get_data_dir()) / "proj.db")


def query(sql, *parameters):
    return [row[0] for row in database.execute(sql, parameters)]


def is_near_wgs84(code):
    crs = pyproj.CRS.from_epsg(code)
    if crs.ellipsoid.semi_major_metre != 6378137:
        return False
    west, south, east, north = crs.area_of_use.bounds
    longitude, latitude = (west + east + (360 if east < west else 0)) / 2, (south + north) / 2
    moved = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(longitude, latitude)
    return pyproj.Geod(ellps="WGS84").inv(longitude, latitude, *moved)[2] < MAX_OFFSET_METRES


def format_ranges(codes):
    runs = [[code for _, code in run] for _, run in itertools.groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0])]
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


datums = {}
for datum in query("SELECT code FROM geodetic_datum WHERE auth_name = 'EPSG' ORDER BY code"):
    geographic = query("SELECT code FROM geodetic_crs WHERE auth_name = 'EPSG' AND datum_code = ? AND type LIKE 'geographic%' ORDER BY deprecated, type", datum)
    if not geographic or is_near_wgs84(geographic[0]):
        continue
    projected = [code for base in geographic for code in query("SELECT code FROM projected_crs WHERE auth_name = 'EPSG' AND geodetic_crs_code = ?", base)]
    names = query("SELECT name FROM geodetic_datum WHERE auth_name = 'EPSG' AND code = ?", datum)
    names += query("SELECT alt_name FROM alias_name WHERE table_name = 'geodetic_datum' AND auth_name = 'EPSG' AND code = ? AND source = 'ESRI'", datum)
    normalized = dict.fromkeys(re.sub(r"[\W_]", "", re.sub("^D_", "", name).replace("+", "plus").lower()) for name in names)
    # A name that a corrected datum reuses must resolve to that one.
    if query("SELECT 1 FROM geodetic_datum a JOIN geodetic_datum b USING (auth_name, name) WHERE a.code = ? AND a.deprecated AND NOT b.deprecated", datum):
        normalized = [f"{name}deprecated" for name in normalized]
    datums[datum] = f"{' '.join(normalized)}|{format_ranges(map(int, geographic + projected))}"

pathlib.Path(__file__).with_name("datums.json").write_text(json.dumps(datums, indent=2, ensure_ascii=False) + "\n")
