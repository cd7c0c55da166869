package labelfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/labelfile"
	"egolens/shared/timeline"
)

var awkward = []timeline.Episode{
	{Span: timeline.Span{End: 1.5}, Label: "=1+1", Confidence: 0.75},
	{Span: timeline.Span{Start: 1.5, End: 59.9996}, Confidence: 0.5},
	{Span: timeline.Span{Start: 59.9996, End: 3723.25}, Label: "<b>thé, \"R&D\"\n\n--> x", Confidence: 1},
}

func TestWriteVideoEpisodes(t *testing.T) {
	var text strings.Builder
	require.NoError(t, labelfile.WriteVideoEpisodes(&text, "-day.mp4", awkward))
	require.Equal(t, "\ufeff"+`start,end,label,confidence,path
0.000,1.500,'=1+1,0.750,'-day.mp4
1.500,60.000,,0.500,'-day.mp4
60.000,3723.250,"<b>thé, ""R&D""

--> x",1.000,'-day.mp4
`, text.String())
}

func TestWritePhotoEpisodes(t *testing.T) {
	episodes := []timeline.Episode{{Span: timeline.Span{End: 2}, Label: "walk", Confidence: 1}}
	for want, photos := range map[string][]string{
		"day/am/1.jpg,day/am2/2.jpg,walk,1.000,day\n": {"day/am/1.jpg", "day/am2/2.jpg"},
		"1.jpg,2.jpg,walk,1.000,.\n":                  {"1.jpg", "2.jpg"},
	} {
		var text strings.Builder
		require.NoError(t, labelfile.WritePhotoEpisodes(&text, photos, episodes))
		require.Equal(t, "\ufefffirst,last,label,confidence,path\n"+want, text.String())
	}
}

func TestWriteVTT(t *testing.T) {
	var text strings.Builder
	require.NoError(t, labelfile.WriteVTT(&text, awkward))
	require.Equal(t, `WEBVTT

00:00:00.000 --> 00:00:01.500
=1+1

00:01:00.000 --> 01:02:03.250
&lt;b&gt;thé, "R&amp;D" --&gt; x
`, text.String())
}
