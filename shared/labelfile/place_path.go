package labelfile

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"egolens/shared/diary"
	"egolens/shared/footage"
)

func (r Reference) namesFile() bool {
	return r.ByName || footage.KindOf(r.Paths[0]) != footage.Other
}

// knownFile is a file of a diary under one of its locations.
type knownFile struct {
	*Original
	Location
	recording *Recording
}

// index finds a diary's footage by path. It is filled on first use.
type index struct {
	recordings []Recording
	// byName has every file under its folded name, and byStem every video under its Stem.
	byName, byStem map[string][]*knownFile
	// photosIn has the photos directly in each folder.
	photosIn map[string][]*knownFile
	// folders remembers the answers of folder, since a table has many rows for each.
	folders map[string]match
	// merged has one knownFolder for each set of folders that some path matches.
	merged map[string]*knownFolder
}

func (x *index) fill() {
	if x.byName != nil {
		return
	}
	x.byName, x.byStem, x.photosIn = map[string][]*knownFile{}, map[string][]*knownFile{}, map[string][]*knownFile{}
	x.folders, x.merged = map[string]match{}, map[string]*knownFolder{}
	for r := range x.recordings {
		originals := x.recordings[r].Originals()
		for i, original := range originals {
			for _, location := range original.Locations {
				file, name := &knownFile{&originals[i], location, &x.recordings[r]}, FoldName(location.Name)
				if x.byName[name] = append(x.byName[name], file); original.Video == nil {
					x.photosIn[location.Folder] = append(x.photosIn[location.Folder], file)
				} else {
					x.byStem[Stem(name)] = append(x.byStem[Stem(name)], file)
				}
			}
		}
	}
}

// file returns the one file that fits a reference best. Given a date, it must be of that day.
func (x *index) file(ref Reference, date diary.Date) (match, error) {
	x.fill()
	var (
		best []match
		name string
	)
	for _, written := range ref.Paths {
		name = baseName(written)
		folder := path.Dir(written)
		files := x.byName[FoldName(name)]
		if len(files) == 0 && ref.ByName {
			files = x.byStem[Stem(name)]
		}
		// Cameras that name photos by the time of day give hundreds one name, and comparing paths is slow.
		other := func(f *knownFile) bool { return f.Folder != folder }
		if exact := slices.DeleteFunc(slices.Clone(files), other); len(exact) > 0 && Absolute(folder) {
			files = exact
		}
		for _, file := range files {
			if date == "" || file.takenOn(date) {
				m := newMatch(written, path.Join(file.Folder, name))
				m.file = file
				best = keepBest(best, m)
			}
		}
	}
	switch {
	case len(best) == 0 && date != "":
		return match{}, fmt.Errorf("the Library has no %s of %s; import it first, or check the date", name, date)
	case len(best) == 0:
		return match{}, fmt.Errorf("%s is not in the Library; import it first", name)
	case slices.ContainsFunc(best, func(m match) bool { return m.file.Original != best[0].file.Original }):
		return match{}, fmt.Errorf("the Library has several files named %s; give its folder too, or its date in a column named day or with --date", name)
	}
	return best[0], nil
}

// takenOn goes by the diary or by the camera's own clock.
func (f *knownFile) takenOn(date diary.Date) bool {
	return f.recording.Overlaps(date.In(f.recording.Zone)) || f.Capture.Time.Format(time.DateOnly) == string(date)
}

func (f *knownFile) spans(row Row) ([]diary.Span, error) {
	switch {
	case f.Video == nil:
		return []diary.Span{f.recording.photoSpan(f.Start)}, nil
	case !row.Timed():
		return []diary.Span{f.Span}, nil
	}
	seconds, err := row.InVideo(f.Video())
	span := diary.Span{Start: f.timeAt(seconds.Start), End: f.timeAt(seconds.End)}
	if err == nil && span.Empty() {
		err = fmt.Errorf("it lasts less than a millisecond of %s; mend the times", f.Name)
	}
	return []diary.Span{span}, err
}

// knownFolder is the photos in and beneath some folders.
type knownFolder struct {
	// files are in the order of each photo's Index.
	files  []*knownFile
	series []Photo
}

// folder returns the photos of the folders that fit a path best.
func (x *index) folder(written string) (match, error) {
	x.fill()
	m, known := x.folders[written]
	if !known {
		m = x.findFolder(written)
		x.folders[written] = m
	}
	if m.folder == nil {
		return m, fmt.Errorf("no photos of the Library are known to come from %s; import that folder, which copies nothing twice", written)
	}
	return m, nil
}

func (x *index) findFolder(written string) match {
	var best []match
	wanted := parts(written)
	beneath := map[string]match{} // for each folder of photos, the best match of it or of one above it
	for folder := range x.photosIn {
		for above := folder; ; above = path.Dir(above) {
			if len(wanted) == 0 || FoldName(path.Base(above)) == wanted[len(wanted)-1] {
				m := newMatch(written, above)
				if earlier, found := beneath[folder]; !found || m.compare(earlier) > 0 {
					beneath[folder], best = m, keepBest(best, m)
				}
			}
			if above == path.Dir(above) {
				break
			}
		}
	}
	if len(best) == 0 {
		return match{}
	}
	var folders []string
	for folder, m := range beneath {
		if m.compare(best[0]) == 0 {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	m, key := beneath[folders[0]], strings.Join(folders, "\n")
	if x.merged[key] == nil {
		x.merged[key] = x.merge(folders)
	}
	m.folder = x.merged[key]
	return m
}

func (x *index) merge(folders []string) *knownFolder {
	var (
		merged   knownFolder
		paths    []string
		captures []footage.Capture
	)
	for _, folder := range folders {
		for _, file := range x.photosIn[folder] {
			merged.files = append(merged.files, file)
			paths, captures = append(paths, path.Join(folder, file.Name)), append(captures, file.Capture)
		}
	}
	merged.series = Series(paths, captures)
	return &merged
}

func (f *knownFolder) spans(row Row) ([]diary.Span, error) {
	photos, err := row.InPhotos(f.series)
	spans := make([]diary.Span, len(photos))
	for i, photo := range photos {
		file := f.files[photo.Index]
		spans[i] = file.recording.photoSpan(file.Start)
	}
	return spans, err
}
