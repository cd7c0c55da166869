package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"egolens/wasm/outcome"
)

// command runs with arguments that are JSON, and returns a result for the page.
type command func(s *Studio, args []byte) (any, error)

// part finds, within a turn, the part of the Studio that a command is for.
type part[P any] func(*Studio) (P, error)

// Do runs one of the page's commands, and returns its result as JSON. Commands
// may run at once, and some last as long as a recording or a file does. One that
// the user cancels fails with *outcome.Cancelled. Do is called outside a turn.
func (s *Studio) Do(name string, args []byte) ([]byte, error) {
	run, ok := commands[name]
	if !ok {
		return nil, fmt.Errorf("the Studio has no command %q; reload the page", name)
	}
	result, err := run(s, args)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func decoding[A any](run func(*Studio, A) (any, error)) command {
	return func(s *Studio, text []byte) (any, error) {
		var args A
		if err := json.Unmarshal(text, &args); err != nil {
			return nil, fmt.Errorf("the page sent a broken command (%w); reload it", err)
		}
		return run(s, args)
	}
}

// quick makes a command of a method that runs within one turn.
func quick[P, A, R any](find part[P], method func(P, A) (R, error)) command {
	return decoding(func(s *Studio, args A) (result any, err error) {
		err = s.monitor.Change(s.monitor.Context(), func() error {
			p, err := find(s)
			if err == nil {
				result, err = method(p, args)
			}
			return err
		})
		return result, err
	})
}

// silent is quick for a method that has nothing to report.
func silent[P, A any](find part[P], method func(P, A) error) command {
	return quick(find, func(p P, args A) (outcome.Report, error) { return outcome.Report{}, method(p, args) })
}

// slow makes a command of a method that takes its own turns. Its context ends with the session.
func slow[P, A, R any](find part[P], method func(P, context.Context, A) (R, error)) command {
	return decoding(func(s *Studio, args A) (any, error) {
		var p P
		var ctx context.Context
		if err := s.monitor.Try(s.monitor.Context(), func() (err error) {
			ctx = s.session.ctx
			p, err = find(s)
			return err
		}); err != nil {
			return nil, err
		}
		result, err := method(p, ctx, args)
		if errors.Is(err, context.Canceled) {
			err = outcome.Stopped(ctx, "what you asked for", "")
		}
		return result, err
	})
}

// ofSession is slow for a method of the Studio that is about the session in which it was asked for.
func ofSession[A, R any](method func(*Studio, context.Context, *session, A) (R, error)) command {
	type pair struct {
		studio *Studio
		shown  *session
	}
	return slow(
		func(s *Studio) (pair, error) { return pair{s, s.session}, nil },
		func(p pair, ctx context.Context, args A) (R, error) { return method(p.studio, ctx, p.shown, args) },
	)
}
