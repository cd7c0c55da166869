package sensor

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
)

var (
	plusOne = time.FixedZone("", 3600)
	nine    = time.Date(2026, 3, 1, 9, 0, 0, 0, plusOne).UnixMilli()
)

func minuteMeans(t *testing.T, text string) string {
	t.Helper()
	file, err := Read("wrist.csv", strings.NewReader(text), plusOne)
	require.NoError(t, err, text)
	stored, err := Parse(file.Readings.Append(nil), len(file.Channels), 0)
	require.NoError(t, err)
	epochs := NewEpochs(diary.Span{Start: nine, End: nine + 3*diary.Minute}, diary.Minute)
	epochs.Add(stored, 0)
	return fmt.Sprint(file.Channels, epochs.Means())
}

func TestEveryUsualLayoutGivesTheSameMeans(t *testing.T) {
	for _, text := range []string{
		"time,x\n2026-03-01 09:00:00,-1.5\n2026-03-01 09:00:30,2.5\n2026-03-01 09:02:00,7\n",
		"time,x,state\n2026-03-01 09:02:00.000+0100 [Europe/Madrid],7,on\n2026-03-01T08:00:30Z,2.5,on\n2026-03-01T08:00:00Z,-1.5,off\n",
		"Device 12\n\nDate;Time;x\r\n01.03.2026;09:00:00;-1,5\r\n01.03.2026;09:00:30;2,5\r\n01.03.2026;09:01:00;NA\r\n01.03.2026;09:02:00;7\r\n",
		"time (UTC),x\n2026-03-01 08:00:00,-1.5\n2026-03-01 08:00:30,2.5\n2026-03-01 08:02:00,7e0\n",
		"timestamp,x\n1772352000000,-1\n1772352000500,-2\n1772352030000,2.5\n1772352120000,7\n",
		"timestamp,x\n1772352000,-1.5\n1772352030.2,2.5\n1772352120,7\n",
	} {
		require.Equal(t, "[x] [0.5 NaN 7]", minuteMeans(t, text), text)
	}
}

func TestABadTableIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"time,x\n09:00:00,1\n":                                     `row 2: "09:00:00" has no date`,
		"time,x\n2026-03-01 09:00,1\n2026-03-01 09:01,high\n":      `row 3: "high" is not a number`,
		"time,x\n01/03/2026 09:00,1\n":                             "day or the month first",
		"time,x\n2026-03-01 09:00,#REF!\n2026-03-01 09:01,1\n":     `row 2: "#REF!" is not a number`,
		"time,state\n2026-03-01 09:00,on\n":                        "no column of numbers",
		"time,x\n":                                                 "no column of numbers",
		"time,x\n2026-03-01 09:00,\"1,234\"\n2026-03-01 09:01,5\n": "thousands separator",
	} {
		_, err := Read("wrist.csv", strings.NewReader(text), time.UTC)
		require.ErrorContains(t, err, cause, text)
	}
}
