package table_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/table"
)

// notation studies a column that holds these cells.
func notation(t *testing.T, cells ...string) table.Notation {
	t.Helper()
	got, err := table.Parse("time\tnote\n"+strings.Join(cells, "\n"), []string{"time"})
	require.NoError(t, err)
	return got.Notation(0)
}

func TestSeconds(t *testing.T) {
	for cell, want := range map[string]float64{
		"75.5": 75.5, "75,5": 75.5, " +75.50 ": 75.5, ".5": 0.5, "0,125": 0.125, "1.125": 1.125, "7": 7, "7.55E+01": 75.5, "７５．５": 75.5,
		"1,075.5": 1075.5, "1.075,5": 1075.5, "1\u00a0075,5": 1075.5, "1'075.5": 1075.5,
		"1:15.5": 75.5, "61:07": 3667, "00:01:15,500": 75.5, "1:00:00": 3600,
		"75.5 s": 75.5, "1m15.5s": 75.5, "2 min": 120, "500ms": 0.5,
	} {
		got, err := table.Notation{}.Seconds(cell)
		require.NoError(t, err, cell)
		require.InDelta(t, want, got, 1e-9, cell)
	}
	for _, cell := range []string{"", ".", "-1", "NaN", "inf", "soon", "1:75", "1:2:3:4", "1.2.3", "1.234.567", "0x10"} {
		_, err := table.Notation{}.Seconds(cell)
		require.ErrorContains(t, err, "is not a time in a video", cell)
	}
}

func TestOtherCellsSettleAThousandsSeparator(t *testing.T) {
	for _, c := range []struct {
		cell, other string
		want        float64
	}{{"1,250", "2,5", 1.25}, {"1,250", "2.5", 1250}, {"1.250", "2,5", 1250}, {"1.250", "2.5", 1.25}, {"1.250", "2", 1.25}} {
		got, err := notation(t, c.cell, c.other).Seconds(c.cell)
		require.NoError(t, err)
		require.InDelta(t, c.want, got, 1e-9, c)
	}
	_, err := notation(t, "1,250", "2").Seconds("1,250")
	require.ErrorContains(t, err, "decimal mark or a thousands separator")
}

func TestMoment(t *testing.T) {
	for want, cells := range map[string][]string{
		"1970-01-01T19:05:30Z":      {"19:05:30", "7:05:30 PM", "7:05:30\u202fp.m.", "19.05.30", "190530", "19h05m30s"},
		"1970-01-01T07:05:30Z":      {"7:05:30", "70530", "07:05:30 am"},
		"1970-01-01T00:05:00Z":      {"0:05", "12:05 AM"},
		"1970-01-02T00:00:00Z":      {"24:00"},
		"2026-03-14T19:05:30Z":      {"2026-03-14 19:05:30", "2026/3/14 19:05:30", "14.03.2026 19:05:30", "3/14/2026 7:05:30 PM", "2026:03:14 19:05:30", "14 Mar 2026 19:05:30", "March 14, 2026 7:05:30 PM"},
		"2026-03-14T19:05:30.25Z":   {"2026-03-14T19:05:30.250Z"},
		"2026-03-14T19:05:30-05:30": {"2026-03-14T19:05:30-05:30", "2026-03-14 19:05:30.000-0530 [Etc/Nowhere]"},
	} {
		for _, cell := range cells {
			got, err := table.Notation{}.Timestamp(cell)
			require.NoError(t, err, cell)
			require.Equal(t, want, got.Time.Format(time.RFC3339Nano), cell)
			require.Equal(t, strings.HasPrefix(want, "2026"), got.Dated, cell)
		}
	}
	for cell, want := range map[string]string{
		"25:00": "not a clock time", "7:61": "not a clock time", "2026-02-30 10:00": "calendar does not have", "0.3072": "not a clock time",
		"01/02/2026 10:00": "day or the month first", "13/02/26 10:00": "four-digit year",
		"0026-03-01T10:00:00Z": "in the year 26", "13/02/0026 10:00": "in the year 26", "1 Mar 0026 10:00": "in the year 26",
	} {
		_, err := table.Notation{}.Timestamp(cell)
		require.ErrorContains(t, err, want, cell)
	}
}

func TestOtherCellsSettleTheOrderOfDayAndMonth(t *testing.T) {
	for other, want := range map[string]time.Month{"13/02/2026 9:00": time.February, "02/13/2026 9:00": time.January} {
		got, err := notation(t, other).Timestamp("01/02/2026 10:00")
		require.NoError(t, err)
		require.Equal(t, want, got.Time.Month())
	}
}

func TestDate(t *testing.T) {
	for want, cells := range map[string][]string{
		"2026-03-14": {"2026-03-14", "20260314", "14.3.2026", "3/14/2026", "14 Mar 2026", "March 14, 2026", "2026-03-14 00:00:00"},
		"0001-01-01": {"", "3", "Monday", "day 3", "day-3"},
	} {
		for _, cell := range cells {
			got, err := table.Notation{}.Date(cell)
			require.NoError(t, err, cell)
			require.Equal(t, want, got.Format(time.DateOnly), cell)
		}
	}
	for cell, want := range map[string]string{
		"01/02/2026": `"01/02/2026" may have the day or the month first`, "46095": "not a date", "14-Mar": "not a date", "Sat 14/03/2026": "not a date",
	} {
		_, err := table.Notation{}.Date(cell)
		require.ErrorContains(t, err, want, cell)
	}
}
