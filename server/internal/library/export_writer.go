package library

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
	"time"

	"egolens/server/internal/library/exchange"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/labelfile"
)

// writer writes an export that has been read.
type writer func(io.Writer) error

func (u User) writer(ctx context.Context, tx store.Tx, export Export, grants []grant) (writer, error) {
	days, err := export.labelled(tx, grants)
	if err != nil {
		return nil, err
	}
	switch export.Format {
	case "minutes":
		rule, err := export.validWear(tx, grants)
		return func(w io.Writer) error { return labelfile.WriteMinutes(w, days, rule) }, err
	case "epochs":
		length := int64(cmp.Or(export.Epoch, DefaultEpoch)) * diary.Second
		return func(w io.Writer) error { return labelfile.WriteEpochs(w, days, length) }, addSensors(tx, grants, days, length)
	case "oxford":
		return func(w io.Writer) error { return labelfile.WriteOxford(w, days) }, addPhotoTimes(tx, grants, days)
	case "elan":
		video, err := u.onlyVideo(tx, grants)
		return func(w io.Writer) error { return labelfile.WriteELAN(w, days, video, time.Now()) }, err
	case "dataset":
		dataset, err := u.dataset(tx, grants, days, export.Pictures)
		if export.Pictures {
			return func(w io.Writer) error { return dataset.WriteZIP(ctx, w) }, err
		}
		return func(w io.Writer) error { return dataset.WriteTable(w) }, err
	}
	return func(w io.Writer) error { return labelfile.WriteEpisodes(w, days) }, nil
}

// archiveWriter writes a ZIP file that has a file for each wearer.
func (u User) archiveWriter(ctx context.Context, tx store.Tx, export Export, grants []grant) (writer, error) {
	extension := path.Ext(Export{Format: export.Format}.FileName())
	writers := map[string]writer{}
	for len(grants) > 0 {
		wearer, count := grants[0].owner, 1
		for count < len(grants) && grants[count].owner == wearer {
			count++
		}
		write, err := u.writer(ctx, tx, export, grants[:count])
		if err != nil {
			return nil, err
		}
		writers[url.QueryEscape(wearer.Name)+extension], grants = write, grants[count:]
	}
	return func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, name := range slices.Sorted(maps.Keys(writers)) {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
			if err == nil {
				err = writers[name](entry)
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	}, nil
}

// labelled returns each day with the labels that the export asks for.
func (e Export) labelled(tx store.Tx, grants []grant) (days []labelfile.Day, _ error) {
	for _, g := range grants {
		if e.Blind {
			events, err := g.blindEvents(tx)
			if err != nil {
				return nil, err
			}
			days = append(days, e.day(g, events))
			continue
		}
		events, err := g.events(tx)
		if err != nil {
			return nil, err
		}
		for i, event := range events {
			if event.Proposed && e.LabelledOnly {
				events[i].Label = diary.Label{}
			}
		}
		days = append(days, e.day(g, events))
	}
	return days, nil
}

func (e Export) day(g grant, events []diary.Event) labelfile.Day {
	return labelfile.Day{Person: g.owner.Name, Date: g.Date, Zone: g.Location(), Events: diary.AtLevel(events, e.Level)}
}

// validWear returns the rule for a valid day, or nil if there is none.
func (e Export) validWear(tx store.Tx, grants []grant) (*float64, error) {
	if e.ValidWear != nil || len(grants) == 0 || grants[0].owner.Study == 0 {
		return e.ValidWear, nil
	}
	study, err := store.FindStudy(tx, grants[0].owner.Study)
	return &study.ValidWear, err
}

// addSensors fills in the Sensors of each day that is not a guest's.
func addSensors(tx store.Tx, grants []grant, days []labelfile.Day, length int64) (err error) {
	for i := 0; i < len(days) && err == nil; i++ {
		if span := days[i].Epochs(length); grants[i].proposals == nil && !span.Empty() {
			days[i].Sensors, err = sensorMeans(tx, grants[i].owner.ID, span, length)
		}
	}
	return err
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
		if !g.seesFiles() && (!packed || !g.access.seesFootage()) {
			return nil, fault.Forbidden.Errorf("a dataset of days that are shared or blurred needs their pictures; include them, once they are shared")
		}
		if !g.seesFiles() {
			dataset.Convert = u.guestsCopy
		}
		if err := dataset.Add(tx, days[i], g.Recordings); err != nil {
			return nil, err
		}
	}
	return dataset, nil
}
