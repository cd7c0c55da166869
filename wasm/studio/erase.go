package studio

import (
	"context"
	"errors"

	"egolens/wasm/outcome"
)

// beforeErasing stops whatever would bring back what is about to be erased, and forgets what the source has seen.
func (s *Studio) beforeErasing() {
	cause := errors.New("you erased data meanwhile")
	s.jobs.StopAll(cause)
	s.session.recorder.Abort(cause)
	s.session.live.Restart()
	s.input.source.Forget()
	s.erasures++
}

func (s *Studio) erasePictures(struct{}) (outcome.Report, error) {
	s.beforeErasing()
	return s.session.ErasePictures()
}

// eraseTakes waits for the model that is on its way, as nothing else of the takes will be left.
func (s *Studio) eraseTakes(ctx context.Context, shown *session, _ struct{}) (report outcome.Report, err error) {
	s.monitor.Update(ctx, s.beforeErasing)
	if err := shown.trainer.Trained(ctx); err != nil {
		return report, err
	}
	err = s.monitor.Change(ctx, func() (err error) {
		report, err = shown.EraseTakes()
		return err
	})
	return report, err
}

func (s *Studio) eraseEverything(struct{}) (outcome.Report, error) {
	s.beforeErasing()
	for _, entry := range s.projects.Entries() {
		s.unload(entry.ID)
		s.projects.Delete(entry.ID)
	}
	for _, name := range s.storage.Folders() {
		s.storage.Folder(name).Erase()
	}
	return outcome.Say("Erased everything"), errors.Join(s.showAny(), s.storage.Flush())
}
