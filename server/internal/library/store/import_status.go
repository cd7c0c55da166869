package store

// Counts says what has become of an import's files.
type Counts struct {
	// Added counts the new files, Known those that the Library had already, Deleted
	// those that were deleted from it earlier, and ByProducts previews and the like.
	Added      int `json:"added"`
	Known      int `json:"known"`
	Deleted    int `json:"deleted"`
	ByProducts int `json:"byProducts"`
	// Mended counts the known files whose damaged copies were replaced.
	Mended int `json:"mended"`
	// Restored counts the known videos whose deleted ranges were brought back.
	Restored int `json:"restored"`
	// Lapses counts the new time-lapses that tell no speed, and so last only their playing time.
	Lapses int `json:"lapses"`
}

// ImportStatus is how far an import has come.
type ImportStatus struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
	// Wearer is whose footage it brings to a study, and otherwise 0.
	Wearer int64 `json:"wearer,omitzero"`
	Stage  Stage `json:"stage"`
	// Error says why it has stopped short, and is empty while it has not.
	Error string `json:"error"`
	// Progress runs from 0 to Total within the stage.
	Progress int `json:"progress"`
	Total    int `json:"total"`
	Counts
	// Failed counts the files that cannot be read, and Missing those of an upload that never arrived.
	Failed  int `json:"failed"`
	Missing int `json:"missing"`
}

// ImportStatuses describes an owner's imports, or those of a study's wearers, the newest first.
func ImportStatuses(tx Tx, owner int64) ([]ImportStatus, error) {
	return queryAll(tx, func(r *ImportStatus) []any {
		return []any{&r.ID, &r.Wearer, &r.Title, &r.Stage, &r.Error, &r.Progress, &r.Total, &r.Added, &r.Known, &r.Deleted,
			&r.ByProducts, &r.Mended, &r.Restored, &r.Lapses, &r.Failed, &r.Missing}
	}, `SELECT id, (SELECT iif(study IS NULL, 0, id) FROM owners WHERE id = owner), title, stage, error, min(progress, total), total, added, known, deleted, byproducts, mended, restored, lapses,
		(SELECT count(*) FROM queue WHERE import = imports.id AND state = 'failed'),
		iif(stage = ?3, 0, max(0, ifnull(options ->> 'files', 0) - added - known - deleted - byproducts -
			(SELECT count(*) FROM queue WHERE import = imports.id)))
		FROM imports WHERE owner IN `+under+` AND stage != ?2 ORDER BY id DESC`, owner, dismissed, Receiving)
}
