package learner

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"egolens/shared/eval"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/temporal"
	"egolens/shared/model/train"
	"egolens/shared/parallel"
	"egolens/shared/timeline"
	"egolens/wasm/project"
)

// longestBridge is the seconds between two takes of a video across which they are still
// joined. Stretches that a person drags out seldom meet exactly.
const longestBridge = 2

// recording is takes that follow each other in one video, joined, or else a single take.
type recording struct {
	*temporal.Recording
	// group is held out whole: a person where there are enough, and otherwise a video.
	group   string
	moments []moment
}

// moment says where one sample of a recording comes from.
type moment struct {
	take *project.Take
	n    int     // the sample's number in what is taught from the take
	time float64 // in the take
}

// loadRecordings joins the takes into the recordings that a model along time learns from.
func (l *Learner) loadRecordings(ctx context.Context, t project.Teaching) error {
	var videos []string
	takes := map[string][]*project.Take{}
	for i, take := range t.Takes {
		video := cmp.Or(take.Video, take.ID)
		if takes[video] = append(takes[video], &t.Takes[i]); len(takes[video]) == 1 {
			videos = append(videos, video)
		}
	}
	l.byPerson = byPerson(t.Takes)
	for _, video := range videos {
		group := video
		if l.byPerson {
			group = person + takes[video][0].Performer
		}
		if err := l.addVideo(ctx, group, takes[video]); err != nil {
			return err
		}
	}
	return nil
}

// addVideo adds the recordings that one video's takes make. Where takes overlap, the later counts.
func (l *Learner) addVideo(ctx context.Context, group string, takes []*project.Take) error {
	rate, moments, read := l.recipe.VideoRate(), map[int]moment{}, map[string][]feature.Sample{}
	for _, take := range takes {
		if err := l.readOnce(ctx, take, read); err != nil {
			return err
		}
		// A sample stands until the next, which is several places on if the take was recorded under a slower recipe.
		place := func(time float64) int { return int(math.Round((take.At + time) * rate)) }
		end := place(take.End)
		for n, sample := range slices.Backward(read[take.ID]) {
			start := place(sample.Time)
			for at := start; at < max(end, start+1); at++ {
				moments[at] = moment{take, n, sample.Time}
			}
			end = start
		}
	}
	r, places := recording{group: group}, slices.Sorted(maps.Keys(moments))
	for i, place := range places {
		r.moments = append(r.moments, moments[place])
		if i+1 < len(places) && float64(places[i+1]-place-1) <= longestBridge*rate {
			continue
		}
		samples, err := l.samplesOf(ctx, r, read)
		if err != nil {
			return err
		}
		stretches := make([]timeline.Stretch, len(samples))
		for n, m := range r.moments {
			if stretches[n].Span = l.recipe.Span(samples[n : n+1]); m.take.Activity != l.none {
				stretches[n].Label = l.names[m.take.Activity]
			}
		}
		if r.Recording, err = temporal.NewRecording(l.recipe, group, samples, stretches); err != nil {
			return err
		}
		l.recordings, r = append(l.recordings, r), recording{group: group}
	}
	return nil
}

// readOnce puts a take's samples in read, unless they are there.
func (l *Learner) readOnce(ctx context.Context, take *project.Take, read map[string][]feature.Sample) (err error) {
	if read[take.ID] != nil {
		return nil
	}
	if err := parallel.Checkpoint(ctx, l.yield); err != nil {
		return err
	}
	read[take.ID], err = l.samples(*take)
	return err
}

// samplesOf returns a recording's samples, evenly spaced.
func (l *Learner) samplesOf(ctx context.Context, r recording, read map[string][]feature.Sample) (samples []feature.Sample, _ error) {
	for i, m := range r.moments {
		if err := l.readOnce(ctx, m.take, read); err != nil {
			return nil, err
		}
		samples = append(samples, feature.Sample{Time: float64(i) / l.recipe.VideoRate(), Vector: read[m.take.ID][m.n].Vector})
	}
	return samples, nil
}

// trainAlongTime returns the model of some recordings. Its labels are the activities' names.
func (l *Learner) trainAlongTime(ctx context.Context, recordings []recording) (*model.Model, error) {
	all := make([]*temporal.Recording, len(recordings))
	for i, r := range recordings {
		all[i] = r.Recording
	}
	return train.AlongTime(ctx, l.recipe, all, l.yield)
}

// measureAlongTime scores each sample by a model that has not seen its group.
// Samples of an activity that the other groups lack do not count.
func (l *Learner) measureAlongTime(ctx context.Context) (*project.Quality, error) {
	var labels, groups []string
	for _, r := range l.recordings {
		labels, groups = append(labels, r.moments[0].take.Activity), append(groups, r.group)
	}
	var examples []example
	var outcomes []eval.Outcome
	// A recording has many labels, so what is untaught is left out sample by sample.
	options := eval.Options{GroupFolds: eval.InStudio.GroupFolds}
	for _, fold := range options.ByGroup(labels, groups) {
		var others []recording
		taught := map[string]bool{}
		for _, i := range fold.Train {
			others = append(others, l.recordings[i])
			for _, m := range l.recordings[i].moments {
				taught[m.take.Activity] = true
			}
		}
		if len(taught) < 2 {
			continue
		}
		m, err := l.trainAlongTime(ctx, others)
		if err != nil {
			return nil, err
		}
		for _, i := range fold.Test {
			r := l.recordings[i]
			answers, err := l.answers(ctx, m, r)
			if err != nil {
				return nil, err
			}
			for n, at := range r.moments {
				if taught[at.take.Activity] {
					outcomes = append(outcomes, eval.Outcome{Example: len(examples), Label: l.names[at.take.Activity], Group: r.group, Top: []timeline.Guess{{Label: answers[n]}}})
					examples = append(examples, example{window: window{Span: timeline.Span{Start: at.time, End: at.time + 1/l.recipe.VideoRate()}}, take: at.take.ID})
				}
			}
		}
	}
	if len(labelsOf(outcomes)) < 2 {
		return nil, nil
	}
	q := &project.Quality{HeldOut: project.ByTake, AlongTime: true, Clips: []project.Clip{}, People: []project.Person{}}
	if l.byPerson {
		q.HeldOut, q.People = project.ByPerson, people(outcomes)
	}
	l.report(q, examples, outcomes)
	return q, nil
}

// answers returns the name of the activity that a model finds at each sample of a recording.
func (l *Learner) answers(ctx context.Context, m *model.Model, r recording) (names []string, _ error) {
	samples, err := l.samplesOf(ctx, r, map[string][]feature.Sample{})
	if err != nil {
		return nil, err
	}
	scored := m.Recording(model.View{})
	for _, sample := range samples {
		if err := cmp.Or(parallel.Checkpoint(ctx, l.yield), scored.Add(sample)); err != nil {
			return nil, err
		}
	}
	if err := scored.Finish(); err != nil {
		return nil, err
	}
	for _, e := range scored.Episodes() {
		names = append(names, slices.Repeat([]string{cmp.Or(e.Label, l.names[l.none])}, e.Last+1-len(names))...)
	}
	return names, nil
}
