package library

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"egolens/server/internal/library/exchange"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/labelfile"
)

// Formats lists the formats of exports.
var Formats = []string{"csv", "minutes", "epochs", "oxford", "elan", "dataset"}

// The usual and the longest epoch, in seconds.
const (
	DefaultEpoch = 30
	MaxEpoch     = 3600
)

// Export says what to write.
type Export struct {
	Period
	// Recording, unless 0, narrows the period to the time of one recording.
	Recording int64 `json:"recording"`
	// Format is csv (episodes), minutes, epochs, oxford, elan or dataset.
	Format string `json:"format"`
	// Epoch is the seconds in each row of epochs; 0 means DefaultEpoch.
	Epoch int `json:"epoch"`
	// LabelledOnly leaves proposals out, as oxford and dataset always do.
	LabelledOnly bool `json:"labelledOnly"`
	// Pictures makes a ZIP file of the dataset table and its footage.
	Pictures bool `json:"pictures"`
}

// FileName suggests a name for the export.
func (e Export) FileName() string {
	name, extension := e.Format, ".csv"
	switch {
	case e.Format == "csv":
		name = "episodes"
	case e.Format == "elan":
		name, extension = "episodes", ".eaf"
	case e.Pictures:
		extension = ".zip"
	}
	parts := slices.Compact([]string{"egolens", name, string(e.From), string(e.To)})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-") + extension
}

// Export writes nothing if the request is refused.
func (u User) Export(ctx context.Context, w io.Writer, export Export) error {
	switch {
	case !slices.Contains(Formats, export.Format):
		return fault.Invalid.Errorf("%q is not a format; use one of %s", export.Format, strings.Join(Formats, ", "))
	case export.Epoch < 0 || export.Epoch > MaxEpoch:
		return fault.Invalid.Errorf("an epoch lasts 1 to %d seconds, not %d; choose another length", MaxEpoch, export.Epoch)
	case export.Pictures && export.Format != "dataset":
		return fault.Invalid.Errorf("only the format dataset can hold pictures; choose it, or leave the pictures out")
	}
	// These formats cannot mark a proposal, which would pass for a person's label.
	export.LabelledOnly = export.LabelledOnly || export.Format == "oxford" || export.Format == "dataset"
	if !export.LabelledOnly {
		if err := u.refresh(ctx, export.Period, always); err != nil {
			return err
		}
	}
	// All is read first, so that a slow download holds no transaction open.
	write, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (func() error, error) {
		grants, days, err := u.exported(tx, export)
		if err != nil {
			return nil, err
		}
		switch export.Format {
		case "minutes":
			return func() error { return labelfile.WriteMinutes(w, days) }, nil
		case "epochs":
			return func() error {
				return labelfile.WriteEpochs(w, days, int64(cmp.Or(export.Epoch, DefaultEpoch))*diary.Second)
			}, nil
		case "oxford":
			return func() error { return labelfile.WriteOxford(w, days) }, addPhotoTimes(tx, grants, days)
		case "elan":
			video, err := u.onlyVideo(tx, grants)
			return func() error { return labelfile.WriteELAN(w, days, video, time.Now()) }, err
		case "dataset":
			dataset, err := u.dataset(tx, grants, days, export.Pictures)
			if export.Pictures {
				return func() error { return dataset.WriteZIP(ctx, w) }, err
			}
			return func() error { return dataset.WriteTable(w) }, err
		}
		return func() error { return labelfile.WriteEpisodes(w, days) }, nil
	})
	if err != nil {
		return err
	}
	return write()
}

// exported returns the days of an export, each as its grant and as its events.
func (u User) exported(tx store.Tx, export Export) (grants []grant, days []labelfile.Day, err error) {
	all, err := u.days(tx, export.Period)
	if err != nil {
		return nil, nil, err
	}
	for _, g := range all {
		if export.Recording != 0 {
			if g.Recordings = slices.DeleteFunc(g.Recordings, func(r store.Recording) bool { return r.ID != export.Recording }); len(g.Recordings) == 0 {
				continue
			}
		}
		events, err := g.events(tx)
		if err != nil {
			return nil, nil, err
		}
		for i, event := range events {
			if event.Proposed && export.LabelledOnly {
				events[i].Label = diary.Label{}
			}
		}
		grants, days = append(grants, g), append(days, labelfile.Day{Person: g.owner.Name, Date: g.Date, Zone: g.Location(), Events: events})
	}
	return grants, days, nil
}

// onlyVideo returns the days' footage if it is one video file, and the user may know its name.
func (u User) onlyVideo(tx store.Tx, days []grant) (*labelfile.Original, error) {
	if len(days) != 1 || len(days[0].Recordings) != 1 || days[0].Recordings[0].Kind != store.Video || !days[0].access.seesFootage() {
		return nil, nil
	}
	files, err := days[0].Recordings[0].Files(tx)
	if len(files) != 1 {
		return nil, err
	}
	return new(exchange.Original(u.lib.files, days[0].Recordings[0], files[0])), err
}

// addPhotoTimes fills in each day's Photos.
func addPhotoTimes(tx store.Tx, grants []grant, days []labelfile.Day) error {
	for i, g := range grants {
		days[i].Photos = map[int64][]int64{}
		for _, r := range g.Recordings {
			if r.Kind != store.Photos {
				continue
			}
			moments, err := r.Moments(tx, r.On(g.Date))
			if err != nil {
				return err
			}
			for _, moment := range moments {
				days[i].Photos[r.ID] = append(days[i].Photos[r.ID], moment.Time)
			}
		}
	}
	return nil
}

func (u User) dataset(tx store.Tx, grants []grant, days []labelfile.Day, packed bool) (*exchange.Dataset, error) {
	dataset := &exchange.Dataset{Packed: packed, Files: u.lib.files, Whole: func(r store.Recording, video store.File) error {
		if hidden, err := r.UncutHoles(tx, video); err != nil || len(hidden) == 0 {
			return err
		}
		return fault.Unavailable.Errorf("%s still shows time that was deleted; export other days, or import it without --in-place", video.Name)
	}}
	for i, g := range grants {
		if g.access != Own && (!packed || !g.access.seesFootage()) {
			return nil, fault.Forbidden.Errorf("a dataset of another's days needs their pictures; include them, once they are shared")
		}
		if g.access != Own {
			dataset.Convert = u.guestsCopy
		}
		if err := dataset.Add(tx, days[i], g.Recordings); err != nil {
			return nil, err
		}
	}
	return dataset, nil
}
