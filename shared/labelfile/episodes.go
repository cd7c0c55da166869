package labelfile

import (
	"io"
	"path"
	"strings"

	"egolens/shared/spreadsheet"
	"egolens/shared/timeline"
)

// WriteVideoEpisodes writes what a model found in the video of that name, with
// times in seconds. The label is empty where nothing taught fits. Saved beside
// the video, the table is a dataset.
func WriteVideoEpisodes(w io.Writer, video string, episodes []timeline.Episode) error {
	table := beginCSV(w, "start", "end", "label", "confidence", "path")
	for _, e := range episodes {
		table.add([]string{spreadsheet.Number(e.Start), spreadsheet.Number(e.End)}, answer(e, video))
	}
	return table.end()
}

// WritePhotoEpisodes is WriteVideoEpisodes for a series of photos, whose paths
// have forward slashes. An episode's Start and End count photos, and its row
// names the first and the last. Saved beside their folder, the table is a dataset.
func WritePhotoEpisodes(w io.Writer, photos []string, episodes []timeline.Episode) error {
	folder := commonFolder(photos)
	table := beginCSV(w, "first", "last", "label", "confidence", "path")
	for _, e := range episodes {
		table.add([]string{spreadsheet.Quote(photos[int(e.Start)]), spreadsheet.Quote(photos[int(e.End)-1])}, answer(e, folder))
	}
	return table.end()
}

// answer returns the cells label, confidence and path.
func answer(e timeline.Episode, path string) []string {
	return []string{spreadsheet.Quote(e.Label), spreadsheet.Number(e.Confidence), spreadsheet.Quote(path)}
}

// commonFolder returns the narrowest folder that holds all the files.
func commonFolder(files []string) string {
	folder := "."
	for i, file := range files {
		if i == 0 {
			folder = path.Dir(file)
		}
		for folder != path.Dir(folder) && !strings.HasPrefix(file, folder+"/") {
			folder = path.Dir(folder)
		}
	}
	return folder
}
