package studio

import (
	"context"
	"errors"

	"egolens/shared/recipes"
	"egolens/wasm/backlog"
	"egolens/wasm/classroom"
	"egolens/wasm/filetakes"
	"egolens/wasm/job"
	"egolens/wasm/live"
	"egolens/wasm/phrases"
	"egolens/wasm/project"
	"egolens/wasm/projects"
	"egolens/wasm/recorder"
	"egolens/wasm/review"
	"egolens/wasm/source"
	"egolens/wasm/training"
	"egolens/wasm/workspace"
)

// openProject is a project with the work that goes on whether or not it is shown.
// It is the classroom.Project of its room.
type openProject struct {
	*workspace.Workspace
	trainer *training.Trainer
	backlog *backlog.Backlog
	phrases *phrases.Reader   // nil in a pupil's browser, which gets its meanings with the class's model
	room    *classroom.Room   // nil unless this is the project of a room, in its teacher's browser
	member  *classroom.Member // nil unless it is, in a pupil's
	jobs    *job.List
	close   context.CancelFunc
}

// SetRecipe reads the takes again with another recipe, as a job.
func (p *openProject) SetRecipe(ctx context.Context, recipe recipes.Recipe) error {
	return p.backlog.SetRecipe(ctx, p.jobs, recipe, func(take project.Take) bool { return p.room.Resendable(take) })
}

// session is the project that is shown, with the work that ends when another is.
type session struct {
	*openProject
	ctx      context.Context
	end      context.CancelCauseFunc
	recorder *recorder.Recorder
	live     *live.Recogniser
	files    *filetakes.Reader
	reviewer *review.Reviewer
}

// resume opens every room, and shows the project that was shown last.
func (s *Studio) resume() error {
	last := s.projects.Last()
	for _, entry := range s.projects.Entries() {
		if entry.ID != last && classroom.HasRoom(s.storage.Folder(entry.ID)) {
			_, _ = s.load(entry.ID) // one that cannot be opened says why when it is chosen
		}
	}
	if s.projects.Has(last) {
		err := s.show(last)
		if err == nil {
			return nil
		}
		s.warn(err)
	}
	return s.showAny()
}

// load opens a project, unless it is open.
func (s *Studio) load(id string) (p *openProject, err error) {
	if p := s.open[id]; p != nil {
		return p, nil
	}
	p = &openProject{jobs: s.jobs}
	if p.Workspace, err = workspace.Open(s.storage.Folder(id)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(s.monitor.Context())
	if p.room, err = classroom.OpenRoom(ctx, s.monitor, s.browser, p); err == nil {
		p.member, err = classroom.OpenMember(ctx, s.monitor, s.browser, p, s.warn)
	}
	if err != nil {
		cancel()
		return nil, err
	}
	p.trainer, p.backlog = training.Start(ctx, s.monitor, p.Workspace, s.warn), backlog.Start(ctx, s.monitor, s.link, p.Workspace, p.member != nil)
	p.trainer.KeepImported, p.close, s.open[id] = p.member != nil, cancel, p
	if p.member == nil {
		p.phrases = phrases.Start(ctx, s.monitor, s.link, p.Workspace)
	}
	p.trainer.Expecting = func() bool { return p.room.Expecting() }
	return p, nil
}

// unload closes a project, if it is open.
func (s *Studio) unload(id string) {
	if p := s.open[id]; p != nil {
		p.close()
		delete(s.open, id)
	}
}

// show begins a session with a project. The one shown before stays open only if it has a room.
func (s *Studio) show(id string) error {
	if !s.projects.Has(id) {
		return projects.ErrGone
	}
	p, err := s.load(id)
	if err != nil {
		return err
	}
	if old := s.session; old != nil {
		if old.end(errors.New("another project was opened")); old.openProject != p && old.room == nil {
			s.unload(old.ID())
		}
	}
	next := &session{openProject: p, live: live.New(p.Workspace, p.trainer)}
	next.ctx, next.end = context.WithCancelCause(s.monitor.Context())
	next.recorder = &recorder.Recorder{
		Monitor: s.monitor, Workspace: p.Workspace, Trainer: p.trainer, Backlog: p.backlog,
		Source: func() *source.Source { return s.input.source }, Pooled: p.room != nil || p.member != nil,
	}
	if p.member != nil {
		next.recorder.Performer = p.member.Name
	}
	next.files = &filetakes.Reader{Monitor: s.monitor, Link: s.link, Browser: s.browser, Jobs: s.jobs, Workspace: p.Workspace, Trainer: p.trainer}
	next.reviewer = &review.Reviewer{Reader: next.files, Pooled: next.recorder.Pooled}
	s.session = next
	s.input.source.Forget()
	s.projects.SetLast(id)
	return nil
}

// showAny shows the first project that opens, or else a new one.
func (s *Studio) showAny() error {
	for _, entry := range s.projects.Entries() {
		if s.show(entry.ID) == nil {
			return nil
		}
	}
	return s.add(project.NewID(), project.New("My project", recipes.DefaultVideo()), project.Records{})
}

// add stores a new project with these of its records, and shows it.
func (s *Studio) add(id string, p project.Project, records project.Records) error {
	s.projects.Add(id, p, records)
	err := s.show(id)
	if err != nil {
		s.projects.Delete(id)
	}
	return err
}
