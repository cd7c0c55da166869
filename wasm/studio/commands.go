package studio

import (
	"context"
	"errors"

	"egolens/shared/practice"
	"egolens/shared/recipes"
	"egolens/wasm/classroom"
	"egolens/wasm/filetakes"
	"egolens/wasm/live"
	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/phrases"
	"egolens/wasm/recorder"
	"egolens/wasm/review"
	"egolens/wasm/workspace"
)

// commands are those of Commands in frontend/src/engine/commands.ts. Each is a
// method of the part that has its job.
var commands = map[string]command{
	"createProject":   silent(theStudio, (*Studio).createProject),
	"openProject":     silent(theStudio, (*Studio).openProject),
	"renameProject":   silent(theStudio, (*Studio).renameProject),
	"deleteProject":   silent(theStudio, (*Studio).deleteProject),
	"importFile":      slow(theStudio, (*Studio).importFile),
	"exportProject":   ofSession((*Studio).exportProject),
	"exportModel":     ofSession((*Studio).exportModel),
	"erasePictures":   quick(theStudio, (*Studio).erasePictures),
	"eraseTakes":      ofSession((*Studio).eraseTakes),
	"eraseEverything": quick(theStudio, (*Studio).eraseEverything),
	"close":           silent(theStudio, (*Studio).handOver),

	"addActivity":    quick(theWorkspace, (*workspace.Workspace).AddActivity),
	"renameActivity": silent(theWorkspace, (*workspace.Workspace).RenameActivity),
	"deleteActivity": quick(theWorkspace, (*workspace.Workspace).DeleteActivity),
	"codebooks":      quick(theWorkspace, (*workspace.Workspace).Codebooks),
	"useCodebook":    quick(theWorkspace, (*workspace.Workspace).UseCodebook),
	"setEveryday":    quick(theWorkspace, (*workspace.Workspace).SetEveryday),
	"relearn":        silent(theWorkspace, (*workspace.Workspace).Relearn),
	"prepareWords":   slow(thePhrases, (*phrases.Reader).Prepare),
	"trimTake":       silent(theWorkspace, (*workspace.Workspace).TrimTake),
	"moveTake":       quick(theWorkspace, (*workspace.Workspace).MoveTake),
	"setPerformer":   quick(theWorkspace, (*workspace.Workspace).SetPerformer),
	"deleteTakes":    quick(theWorkspace, (*workspace.Workspace).DeleteTakes),
	"undo":           silent(theWorkspace, (*workspace.Workspace).Undo),
	"redo":           silent(theWorkspace, (*workspace.Workspace).Redo),
	"setView":        silent(theWorkspace, (*workspace.Workspace).SetView),
	"restoreModel":   quick(theWorkspace, (*workspace.Workspace).RestoreModel),
	"setBackbone":    ofSession((*Studio).setBackbone),
	"takeFrames":     ofSession((*Studio).takeFrames),
	"takeFrame":      ofSession((*Studio).takeFrame),

	"setSource":     silent(theStudio, (*Studio).setSource),
	"setPractice":   silent(theStudio, (*Studio).setPractice),
	"explain":       silent(theRecogniser, (*live.Recogniser).Explain),
	"record":        slow(theRecorder, (*recorder.Recorder).Record),
	"guide":         slow(theRecorder, (*recorder.Recorder).Guide),
	"adapt":         slow(theRecorder, (*recorder.Recorder).Adapt),
	"stopRecording": silent(theRecorder, (*recorder.Recorder).Stop),
	"correct":       quick(theRecorder, (*recorder.Recorder).Correct),

	"addFiles":       slow(theReader, (*filetakes.Reader).Add),
	"cancelJob":      silent(theStudio, (*Studio).cancelJob),
	"review":         slow(theReviewer, (*review.Reviewer).Open),
	"rescan":         slow(theReviewer, (*review.Reviewer).Rescan),
	"closeReview":    silent(theReviewer, (*review.Reviewer).Close),
	"reviewMedia":    slow(theReviewer, (*review.Reviewer).Media),
	"photoTimes":     slow(theReviewer, (*review.Reviewer).PhotoTimes),
	"teachStretch":   slow(theReviewer, (*review.Reviewer).Teach),
	"labelRest":      slow(theReviewer, (*review.Reviewer).LabelRest),
	"exportEpisodes": quick(theReviewer, (*review.Reviewer).Export),

	"openRoom":     ofSession((*Studio).openRoom),
	"lockRoom":     silent(theRoom, (*classroom.Room).Lock),
	"renewRoom":    silent(theRoom, (*classroom.Room).Renew),
	"releasePupil": quick(theRoom, (*classroom.Room).Release),
	"removePupil":  quick(theStudio, (*Studio).removePupil),
	"sendModel":    ofSession((*Studio).sendModel),
	"closeRoom":    quick(theStudio, (*Studio).closeRoom),
	"joinRoom":     ofSession((*Studio).joinRoom),
	"handIn":       silent(theMember, (*classroom.Member).HandIn),
	"chooseModel":  silent(theMember, (*classroom.Member).ChooseModel),
	"leaveRoom":    ofSession((*Studio).leaveRoom),
}

func theStudio(s *Studio) (*Studio, error)                 { return s, nil }
func theWorkspace(s *Studio) (*workspace.Workspace, error) { return s.session.Workspace, nil }
func theRecogniser(s *Studio) (*live.Recogniser, error)    { return s.session.live, nil }
func theRecorder(s *Studio) (*recorder.Recorder, error)    { return s.session.recorder, nil }
func theReader(s *Studio) (*filetakes.Reader, error)       { return s.session.files, nil }
func theReviewer(s *Studio) (*review.Reviewer, error)      { return s.session.reviewer, nil }
func thePhrases(s *Studio) (*phrases.Reader, error)        { return orFail(s.session.phrases, errPupil) }
func theRoom(s *Studio) (*classroom.Room, error)           { return orFail(s.session.room, errNoRoom) }
func theMember(s *Studio) (*classroom.Member, error)       { return orFail(s.session.member, errNoMember) }

func orFail[P any](part *P, missing error) (*P, error) {
	if part == nil {
		return nil, missing
	}
	return part, nil
}

func (s *Studio) cancelJob(struct{}) error {
	s.jobs.Latest().Cancel()
	return nil
}

func (s *Studio) setPractice(args struct{ Activity practice.Activity }) error {
	if s.input.source == nil || s.input.source.Figure == nil {
		return errors.New("the drawn figures are off; start them first")
	}
	return s.input.source.Figure.Choose(args)
}

// setBackbone switches to one of the state's Backbones.
func (s *Studio) setBackbone(ctx context.Context, shown *session, args struct{ Name string }) (report outcome.Report, _ error) {
	var recipe recipes.Recipe
	if err := s.monitor.Try(ctx, func() error {
		if recipe = shown.Project().Recipe.Switch(args.Name); args.Name == recipes.Paper && shown.room != nil {
			return errors.New("a room cannot use the paper’s recipe; choose it in another project")
		}
		return nil
	}); err != nil {
		return report, err
	}
	return report, shown.SetRecipe(ctx, recipe)
}

func (s *Studio) footage(ctx context.Context, shown *session, take string) (footage workspace.Footage, err error) {
	err = s.monitor.Try(ctx, func() (err error) {
		footage, err = shown.Footage(take)
		return err
	})
	return footage, err
}

func (s *Studio) takeFrames(ctx context.Context, shown *session, args struct{ ID string }) ([]workspace.Frame, error) {
	footage, err := s.footage(ctx, shown, args.ID)
	if err != nil {
		return nil, err
	}
	return footage.Frames()
}

func (s *Studio) takeFrame(ctx context.Context, shown *session, args struct {
	ID   string
	Time *float64
}) (media.Picture, error) {
	footage, err := s.footage(ctx, shown, args.ID)
	if err != nil {
		return media.Picture{}, err
	}
	return footage.At(args.Time)
}
