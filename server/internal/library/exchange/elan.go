// Package exchange turns the Library's labels into the files of other tools
// that refer to footage, and reads label files back onto the footage.
package exchange

import (
	"errors"
	"io"
	"slices"
	"time"

	"egolens/server/internal/elan"
	"egolens/server/internal/library/catalog"
	"egolens/shared/diary"
	"egolens/shared/diary/tabulate"
)

const (
	// startProperty holds the moment from which an ELAN file's times count.
	startProperty = "egolens.start"
	labelTier     = "labels"
	proposalTier  = "proposals"
)

// WriteELAN writes days as one ELAN file, with people's labels and proposals on
// separate tiers. Given a video, times count from its start; otherwise from the
// first day's first midnight, so that ELAN shows the time of day.
func WriteELAN(w io.Writer, days []tabulate.Day, video *catalog.File) error {
	file := elan.File{Tiers: []elan.Tier{{Name: labelTier}, {Name: proposalTier}}}
	if len(days) == 0 {
		return file.Write(w, time.Now())
	}
	start := days[0].Date.In(days[0].Zone).Start
	if len(days[0].Events) > 0 { // a camera in another zone may begin the day sooner
		start = min(start, days[0].Events[0].Start)
	}
	if video != nil {
		start, file.Media = video.Start, []string{video.Name}
	}
	file.Properties = map[string]string{startProperty: time.UnixMilli(start).In(days[0].Zone).Format(time.RFC3339Nano)}
	for _, day := range days {
		for _, episode := range diary.Episodes(day.Events) {
			tier := &file.Tiers[0]
			if episode.Proposed {
				tier = &file.Tiers[1]
			}
			tier.Participant = day.Person
			tier.Annotations = append(tier.Annotations, elan.Annotation{
				Start: float64(episode.Start-start) / 1000, End: float64(episode.End-start) / 1000, Value: episode.Activity,
			})
		}
	}
	return file.Write(w, time.Now())
}

// readELAN takes the tier named labels or, in another tool's file, the first.
func (p *placer) readELAN(r io.Reader) error {
	file, err := elan.Read(r)
	if err != nil {
		return err
	}
	var start int64
	if video, missing := p.firstVideo(file.Media); missing == nil {
		start = video.Start
	} else if at, err := time.Parse(time.RFC3339, file.Properties[startProperty]); err == nil {
		start = at.UnixMilli()
	} else {
		return missing
	}

	chosen := max(0, slices.IndexFunc(file.Tiers, func(t elan.Tier) bool { return t.Name == labelTier }))
	for i, tier := range file.Tiers {
		if i != chosen || tier.Name == proposalTier {
			p.skip("tier %q: only one tier of people's labels is read; to choose, name it %q", tier.Name, labelTier)
			continue
		}
		for _, a := range tier.Annotations {
			p.place("annotation "+a.ID, diary.Span{Start: start + milliseconds(a.Start), End: start + milliseconds(a.End)}, a.Value)
		}
	}
	return nil
}

func (p *placer) firstVideo(paths []string) (file catalog.File, err error) {
	err = errors.New("it names no video; link one in ELAN, and save it again")
	for i := 0; i < len(paths) && err != nil; i++ {
		file, err = p.file(paths[i])
	}
	return file, err
}
