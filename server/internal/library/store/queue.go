package store

import (
	"cmp"
	"encoding/json"

	"egolens/shared/diary"
	"egolens/shared/footage"
)

// QueueState says why a file of an import is not in the Library.
type QueueState string

// The states.
const (
	Waiting QueueState = "waiting"
	Undated QueueState = "undated" // it holds no date, and its owner has given none
	Failed  QueueState = "failed"
)

// QueuedFile is a file of an import that is not in the Library.
type QueuedFile struct {
	ID int64
	// Path is where the file can be read, and Name is its path as its owner knows it.
	Path, Name string
	Size       int64
	// Date is the date that its owner has given, if any.
	Date diary.Date
	// Capture is nil until the file's metadata has been read.
	Capture *footage.Capture
}

// Enqueue adds a waiting file to the import, in place of any with the same path.
func (i Import) Enqueue(tx Tx, f QueuedFile) error {
	return tx.exec(`REPLACE INTO queue (import, path, name, size, date) VALUES (?, ?, ?, ?, ?)`, i.ID, f.Path, f.Name, f.Size, f.Date)
}

// AddProblem lists as failed a file that had already left the import's queue.
func (i Import) AddProblem(tx Tx, f File, problem string) error {
	return tx.exec(`REPLACE INTO queue (import, path, name, size, state, problem) VALUES (?, ?, ?, 0, ?, ?)`, i.ID, f.Path, f.Name, Failed, problem)
}

// Queue returns the import's files that are in one state, in the order in which they were added.
func (i Import) Queue(tx Tx, state QueueState) (files []QueuedFile, err error) {
	var (
		f       QueuedFile
		capture []byte
	)
	err = tx.each([]any{&f.ID, &f.Path, &f.Name, &f.Size, &f.Date, &capture}, func() error {
		if files = append(files, f); len(capture) == 0 {
			return nil
		}
		return json.Unmarshal(capture, &files[len(files)-1].Capture)
	}, `SELECT id, path, name, size, date, capture FROM queue WHERE import = ? AND state = ? ORDER BY id`, i.ID, state)
	return files, err
}

// QueueStates returns the states that the import's files are in.
func (i Import) QueueStates(tx Tx) ([]QueueState, error) {
	return queryColumn[QueueState](tx, `SELECT DISTINCT state FROM queue WHERE import = ?`, i.ID)
}

// Problems returns the problems of at most limit failed files. Those that contain the text minor come last.
func (i Import) Problems(tx Tx, minor string, limit int) ([]string, error) {
	return queryColumn[string](tx, `SELECT problem FROM queue WHERE import = ? AND state = ? ORDER BY instr(problem, ?) > 0, id LIMIT ?`,
		i.ID, Failed, minor, limit)
}

// DateQueued gives a date to the queued files with these IDs, which then wait to be copied.
func DateQueued(tx Tx, ids []int64, date diary.Date) error {
	return tx.exec(`UPDATE queue SET state = ?, date = ? WHERE id IN (SELECT value FROM json_each(?))`, Waiting, date, jsonList(ids))
}

// SaveCapture stores the file's Capture.
func (f QueuedFile) SaveCapture(tx Tx) error {
	capture, err := json.Marshal(f.Capture)
	return cmp.Or(err, tx.exec(`UPDATE queue SET capture = ? WHERE id = ?`, string(capture), f.ID))
}

// SetState keeps the file in the queue. Only a failed file has a problem.
func (f QueuedFile) SetState(tx Tx, state QueueState, problem string) error {
	return tx.exec(`UPDATE queue SET state = ?, problem = ? WHERE id = ?`, state, problem, f.ID)
}

// Dequeue takes the file off the queue.
func (f QueuedFile) Dequeue(tx Tx) error { return tx.exec(`DELETE FROM queue WHERE id = ?`, f.ID) }
