package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"egolens/shared/wire"
)

// metrics is what Prometheus may read of the extractor. It holds counts only.
type metrics struct {
	http.Handler

	connections prometheus.Gauge
	underWay    prometheus.Gauge
	failures    prometheus.Counter
	seconds     *prometheus.HistogramVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		connections: add.NewGauge(prometheus.GaugeOpts{
			Name: "egolens_connections", Help: "Open extraction sockets.",
		}),
		underWay: add.NewGauge(prometheus.GaugeOpts{
			Name: "egolens_requests_under_way", Help: "Requests that are waiting or running.",
		}),
		failures: add.NewCounter(prometheus.CounterOpts{
			Name: "egolens_failures_total", Help: "Messages that were answered with a failure.",
		}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "egolens_request_seconds", Help: "Time from a request's arrival to its answer.",
		}, []string{"live"}),
	}
}

// begin counts a request as under way until the returned function is called.
func (m *metrics) begin(request *wire.Request) (done func()) {
	started := time.Now()
	m.underWay.Inc()
	return func() {
		m.underWay.Dec()
		m.seconds.WithLabelValues(strconv.FormatBool(request.Live)).Observe(time.Since(started).Seconds())
	}
}
