"""Prints what pympi reads in an ELAN file: its media, then a line for each annotation."""

import sys

import pympi

document = pympi.Elan.Eaf(sys.argv[1])
for media in document.get_linked_files():
    print(media["RELATIVE_MEDIA_URL"])
for tier in document.get_tier_names():
    participant = document.get_parameters_for_tier(tier)["PARTICIPANT"]
    for start, end, value in document.get_annotation_data_for_tier(tier):
        print(tier, participant, start, end, value)
