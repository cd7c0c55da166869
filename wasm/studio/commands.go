package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// command runs under the open project's context.
type command func(ctx context.Context, s *Studio, args []byte) (any, error)

// none stands for no arguments.
type none struct{}

var commands = map[string]command{
	"createProject":  quick((*Studio).createProject),
	"openProject":    quick((*Studio).openProject),
	"renameProject":  quick((*Studio).renameProject),
	"deleteProject":  quick((*Studio).deleteProject),
	"setBackbone":    slow((*Studio).setBackbone),
	"setStreams":     quick((*Studio).setStreams),
	"setSensitivity": quick((*Studio).setSensitivity),

	"addActivity":    query((*Studio).addActivity),
	"renameActivity": quick((*Studio).renameActivity),
	"deleteActivity": quick((*Studio).deleteActivity),
	"codebooks":      query((*Studio).codebooks),
	"useCodebook":    quick((*Studio).useCodebook),

	"record":        slow((*Studio).record),
	"guide":         slow((*Studio).guide),
	"adapt":         slow((*Studio).adapt),
	"stopRecording": quick((*Studio).stopRecording),
	"correct":       slow((*Studio).correct),
	"addFiles":      query((*Studio).addFiles),
	"cancelJob":     quick((*Studio).cancelJob),

	"trimTake":     quick((*Studio).trimTake),
	"moveTake":     quick((*Studio).moveTake),
	"setPerformer": quick((*Studio).setPerformer),
	"deleteTake":   quick((*Studio).deleteTake),
	"undo":         quick((*Studio).undo),
	"redo":         quick((*Studio).redo),
	"takeFrames":   query((*Studio).takeFrames),
	"takeFrame":    query((*Studio).takeFrame),

	"setSource":    quick((*Studio).setSource),
	"setPractice":  quick((*Studio).setPractice),
	"explain":      quick((*Studio).explain),
	"restoreModel": quick((*Studio).restoreModel),

	"review":         query((*Studio).review),
	"rescan":         query((*Studio).rescan),
	"closeReview":    quick((*Studio).closeReview),
	"reviewMedia":    query((*Studio).reviewMedia),
	"photoTimes":     query((*Studio).photoTimes),
	"teachStretch":   slow((*Studio).teachStretch),
	"exportEpisodes": query((*Studio).exportEpisodes),

	"openRoom":    slow((*Studio).openRoom),
	"lockRoom":    quick((*Studio).lockRoom),
	"renewRoom":   quick((*Studio).renewRoom),
	"removePupil": quick((*Studio).removePupil),
	"sendModel":   slow((*Studio).sendModel),
	"closeRoom":   quick((*Studio).closeRoom),
	"joinRoom":    slow((*Studio).joinRoom),
	"handIn":      quick((*Studio).handIn),
	"chooseModel": quick((*Studio).chooseModel),
	"leaveRoom":   slow((*Studio).leaveRoom),
	"usePhone":    quick((*Studio).usePhone),

	"exportProject":   query((*Studio).exportProject),
	"exportModel":     query((*Studio).exportModel),
	"importFile":      slow((*Studio).importFile),
	"erasePictures":   quick((*Studio).erasePictures),
	"eraseTakes":      slow((*Studio).eraseTakes),
	"eraseEverything": quick((*Studio).eraseEverything),
	"close":           quick((*Studio).handOver),
}

// Do runs one of the page's commands, and returns its result as JSON. Commands
// may run at once, and some last as long as a recording or a file does. Work
// that the user cancels ends without an error. Do is called without the lock.
func (s *Studio) Do(name string, args []byte) ([]byte, error) {
	run, ok := commands[name]
	if !ok {
		return nil, fmt.Errorf("the Studio has no command %q; reload the page", name)
	}
	s.mu.Lock()
	ctx := s.desk.ctx
	s.mu.Unlock()
	result, err := run(ctx, s, args)
	if errors.Is(err, context.Canceled) {
		err = nil
		if _, partial := result.(skips); result != nil && !partial {
			err = errors.New("the project was closed meanwhile; open it and try again")
		}
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// query makes a command of a method that has a result.
func query[A, R any](method func(*Studio, context.Context, A) (R, error)) command {
	return func(ctx context.Context, s *Studio, text []byte) (any, error) {
		var args A
		if err := json.Unmarshal(text, &args); err != nil {
			return nil, fmt.Errorf("the page sent a broken command (%w); reload it", err)
		}
		return method(s, ctx, args)
	}
}

// slow makes a command of a method that takes the lock when it needs it.
func slow[A any](method func(*Studio, context.Context, A) error) command {
	return query(func(s *Studio, ctx context.Context, args A) (any, error) { return nil, method(s, ctx, args) })
}

// quick makes a command of a method that runs under the lock.
func quick[A any](method func(*Studio, A) error) command {
	return slow(func(s *Studio, _ context.Context, args A) error {
		return s.change(s.ctx, func() error { return method(s, args) })
	})
}
