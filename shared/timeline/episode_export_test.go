package timeline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var awkward = []Episode{
	{Span: Span{0, 1.5}, Label: "=1+1", Confidence: 0.75},
	{Span: Span{1.5, 59.9996}, Confidence: 0.5},
	{Span: Span{59.9996, 3723.25}, Label: "<b>thé, \"R&D\"\n\n--> x", Confidence: 1},
}

func TestWriteCSV(t *testing.T) {
	var text strings.Builder
	require.NoError(t, WriteCSV(&text, awkward))
	require.Equal(t, "\ufeff"+`start,end,label,confidence
0.000,1.500,'=1+1,0.750
1.500,60.000,,0.500
60.000,3723.250,"<b>thé, ""R&D""

--> x",1.000
`, text.String())
}

func TestWriteVTT(t *testing.T) {
	var text strings.Builder
	require.NoError(t, WriteVTT(&text, awkward))
	require.Equal(t, `WEBVTT

00:00:00.000 --> 00:00:01.500
=1+1

00:01:00.000 --> 01:02:03.250
&lt;b&gt;thé, "R&amp;D" --&gt; x
`, text.String())
}
