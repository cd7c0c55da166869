package library

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASensorJoinsTheOwnersEpochs(t *testing.T) {
	f, ctx := withDay(t, "aaaa"), t.Context()
	const readings = "time,counts\n2026-03-01 09:00:00,10\n2026-03-01 09:00:30,30\n2026-03-01 09:01:00,50\n"
	var sensor Sensor
	for range 2 { // the same file replaces itself
		sensor = must(f.ImportSensor(ctx, "wrist.csv", zone, strings.NewReader(readings)))(t)
	}
	lastColumn := func(by fixture) (cells []string) {
		for line := range strings.Lines(by.export(Export{Period: Period{Owner: f.id}, Format: "epochs", Epoch: 60})) {
			cells = append(cells, strings.TrimSpace(line[strings.LastIndex(line, ",")+1:]))
		}
		return cells
	}
	require.Equal(t, []string{"sensor_counts", "20", "50"}, lastColumn(f))
	require.NoError(t, f.ShiftSensor(ctx, sensor.ID, 60_000))
	require.Equal(t, []string{"sensor_counts", "", "20"}, lastColumn(f))
	trace := must(f.Traces(ctx, photos(1, 3)))(t)[0]
	require.Equal(t, []*float32{nil, new(float32(10))}, trace.Means[29:31])

	bo := f.guest("Bo")
	require.NoError(t, f.Share(ctx, date, "Bo", Pictures))
	require.Equal(t, "confidence", lastColumn(bo)[0])
	require.NoError(t, f.RemoveSensor(ctx, sensor.ID))
	require.Empty(t, querySQL[int64](f, `SELECT sensor FROM readings`))
}
