package labelfile

import (
	"io"

	"egolens/shared/diary"
	"egolens/shared/spreadsheet"
)

// Example is a row of a dataset's table. Start and End are seconds into a video,
// clock times in a folder of photos, or empty for all of the footage.
type Example struct {
	Path, Label, Start, End string
	Person                  string
	Date                    diary.Date
	Confidence              float64
}

func (e Example) cells() []string {
	return []string{spreadsheet.Quote(e.Path), spreadsheet.Quote(e.Label), e.Start, e.End}
}

// WriteDataset writes people's labels as the table that `evaluate` and `train` read.
func WriteDataset(w io.Writer, examples []Example) error {
	table := beginCSV(w, "path", "label", "start", "end", "person", "day")
	for _, e := range examples {
		table.add(e.cells(), []string{spreadsheet.Quote(e.Person), string(e.Date)})
	}
	return table.end()
}

// WriteAnswers is WriteDataset for a model's answers. The label is empty where nothing taught fits.
func WriteAnswers(w io.Writer, examples []Example) error {
	table := beginCSV(w, "path", "label", "start", "end", "confidence")
	for _, e := range examples {
		table.add(e.cells(), []string{spreadsheet.Number(e.Confidence)})
	}
	return table.end()
}
