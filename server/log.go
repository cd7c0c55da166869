package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
)

type logFlag struct {
	LogFormat string `enum:"text,json" default:"text" env:"EGOLENS_LOG_FORMAT" help:"The log's format: text or json."`
}

func (f logFlag) logger(w io.Writer) *slog.Logger {
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, nil))
	}
	return slog.New(slog.NewTextHandler(w, nil))
}

// plainLog writes each record's message and values as a line for a person at a terminal.
type plainLog struct{ w io.Writer }

func (plainLog) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (p plainLog) WithAttrs([]slog.Attr) slog.Handler             { return p }
func (p plainLog) WithGroup(string) slog.Handler                  { return p }

func (p plainLog) Handle(_ context.Context, record slog.Record) error {
	line, separator := record.Message, ": "
	for attr := range record.Attrs {
		line, separator = line+separator+attr.Value.String(), ", "
	}
	_, err := fmt.Fprintln(p.w, line)
	return err
}
