package inference

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

var benchmarkOptions = Options{Device: cmp.Or(os.Getenv("EGOLENS_DEVICE"), "cpu")}

// BenchmarkRun times pictures in, MMSP out, on the device that EGOLENS_DEVICE names.
func BenchmarkRun(b *testing.B) {
	for _, backbone := range feature.Backbones {
		b.Run(backbone.Name, func(b *testing.B) {
			runner := closing(b)(Open(b.Context(), networkOf(backbone.Name+" mmsp"), benchmarkOptions))
			for _, size := range []int{1, 2, 64} {
				b.Run(fmt.Sprint("batch=", size), func(b *testing.B) {
					batch := pictures(size)
					run(b, runner, batch...) // the first run of a size plans it
					for b.Loop() {
						run(b, runner, batch...)
					}
					b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N*size), "ms/picture")
				})
			}
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, backbone := range feature.Backbones {
		b.Run(backbone.Name, func(b *testing.B) {
			for b.Loop() {
				runner, err := Open(b.Context(), networkOf(backbone.Name+" mmsp"), benchmarkOptions)
				require.NoError(b, err)
				require.NoError(b, runner.Close())
			}
		})
	}
}
