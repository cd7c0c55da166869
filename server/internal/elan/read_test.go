package elan_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/elan"
	"egolens/shared/testkit"
)

const twoTiers = `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT>
  <HEADER>
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///sound.wav" MIME_TYPE="audio/x-wav"/>
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/My%20day.mp4" RELATIVE_MEDIA_URL="./day.mp4" MIME_TYPE="video/mp4" TIME_ORIGIN="500"/>
  </HEADER>
  <TIME_ORDER><TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="2250"/></TIME_ORDER>
  <TIER TIER_ID="default"/>
  <TIER TIER_ID="activity" PARTICIPANT="p1">
    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2">
      <ANNOTATION_VALUE> tea &amp; cake </ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
  </TIER>
  <TIER TIER_ID="place" PARENT_REF="activity">
    <ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a2" ANNOTATION_REF="a1"><ANNOTATION_VALUE>home</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>
  </TIER>
</ANNOTATION_DOCUMENT>`

func TestRead(t *testing.T) {
	file, err := elan.Read(strings.NewReader(twoTiers))
	require.NoError(t, err)
	require.Equal(t, []string{"./day.mp4", "/C:/My%20day.mp4", "/C:/My day.mp4"}, file.Media)
	require.Equal(t, []elan.Tier{
		{Name: "activity", Participant: "p1", Annotations: []elan.Annotation{{ID: "a1", Start: 1.5, End: 2.75, Value: "tea & cake"}}},
		{Name: "place", Parent: "activity", Annotations: []elan.Annotation{{ID: "a2", Start: 1.5, End: 2.75, Value: "home"}}},
	}, file.Tiers)
}

func TestReadRefusesBrokenFiles(t *testing.T) {
	for text, want := range map[string]string{
		twoTiers[:500]: "not a whole ELAN file",
		"<html/>":      "not a whole ELAN file",
		strings.Replace(twoTiers, ` TIME_VALUE="2250"`, "", 1):                     `annotation a1 of tier "activity" has no start or end`,
		strings.Replace(twoTiers, `ANNOTATION_REF="a1"`, `ANNOTATION_REF="a2"`, 1): `annotation a2 of tier "place"`,
		strings.Repeat("<a>", 2_000_001):                                           "more than 2000000 XML tags",
	} {
		_, err := elan.Read(strings.NewReader(text))
		require.ErrorContains(t, err, want)
	}
}

func TestReadAFileThatELANSaved(t *testing.T) {
	text, err := os.ReadFile(testkit.Footage(t, "labels/elan/video1_MAN.eaf"))
	require.NoError(t, err)
	file, err := elan.Read(strings.NewReader(string(text)))
	require.NoError(t, err)
	require.Len(t, file.Tiers, 1)
	require.Len(t, file.Tiers[0].Annotations, strings.Count(string(text), "<ANNOTATION>"))
	require.InDelta(t, 50.399, file.Tiers[0].Annotations[0].End, 1e-9)
}

func FuzzRead(f *testing.F) {
	f.Add(twoTiers)
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := elan.Read(strings.NewReader(text)); err == nil {
			for _, tier := range file.Tiers {
				require.NotEmpty(t, tier.Annotations)
			}
		}
	})
}
