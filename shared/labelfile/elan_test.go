package labelfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/labelfile"
)

const elanTiers = `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT>
  <HEADER>
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///sound.wav" MIME_TYPE="audio/x-wav"/>
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/My%20day.mp4" RELATIVE_MEDIA_URL="./gone.mp4" MIME_TYPE="video/mp4" TIME_ORIGIN="500"/>
  </HEADER>
  <TIME_ORDER><TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="loose"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="2250"/></TIME_ORDER>
  <TIER TIER_ID="default"/>
  <TIER TIER_ID="steps" PARENT_REF="activity">
    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a3" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="loose"><ANNOTATION_VALUE>pour</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
  </TIER>
  <TIER TIER_ID="activity" PARTICIPANT="p1">
    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2">
      <ANNOTATION_VALUE> tea &amp; cake </ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
  </TIER>
  <TIER TIER_ID="place" PARENT_REF="activity">
    <ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a2" ANNOTATION_REF="a1"><ANNOTATION_VALUE>home</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>
  </TIER>
  <TIER TIER_ID="words" PARENT_REF="activity">
    <ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a4" ANNOTATION_REF="a1"><ANNOTATION_VALUE>tea</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>
    <ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a5" ANNOTATION_REF="a1" PREVIOUS_ANNOTATION="a4"><ANNOTATION_VALUE>cake</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>
  </TIER>
</ANNOTATION_DOCUMENT>`

func TestOnlyTheChosenTierMustBeAligned(t *testing.T) {
	for tier, want := range map[string]string{
		"":      `^my day.mp4 1.5-2.75 tea & cake$`,
		"Place": `^my day.mp4 1.5-2.75 home$`,
		"steps": `^annotation a3: it has no start or end time of its own`,
		"words": `^annotation a4: it has no start or end time of its own.*, annotation a5: it has no start`,
	} {
		require.Regexp(t, want, mustTell(t, "t.eaf", elanTiers, labelfile.Options{Label: tier}).rows)
	}
	looped := strings.Replace(elanTiers, `"a2" ANNOTATION_REF="a1"`, `"a2" ANNOTATION_REF="a2"`, 1)
	require.Contains(t, mustTell(t, "t.eaf", looped, labelfile.Options{Label: "place"}).rows, "annotation a2: it has no start")
}

func TestBrokenELANFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		elanTiers[:500]:                  "not a whole ELAN file",
		"<html/>":                        "not a whole ELAN file",
		strings.Repeat("<a>", 2_000_001): "more than 2000000 XML tags",
		strings.Replace(elanTiers, ` PARENT_REF="activity"`, "", 1): "it has the tiers steps, activity, place, words; name one with --label",
	} {
		_, err := tell("t.eaf", text, labelfile.Options{})
		require.ErrorContains(t, err, want)
	}
}
