package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
)

func TestImportAndExportAStudy(t *testing.T) {
	t.Setenv("EGOLENS_NO_WORDS", "1")
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	for wearer := range 2 {
		for i := range 4 {
			require.NoError(t, drawn.Photo(in(fmt.Sprintf("cards/P%d/20260301_090%d00.jpg", wearer+1, i)), practice.Figure(1+wearer), practice.Waving, float64(i)/7))
		}
	}
	const table = "path,start,end,label,person\ncards/P1,09:00:00,09:01:00,sit,P1\ncards/P2,09:00:00,09:03:00,walk,P2\n"
	require.NoError(t, os.WriteFile(in("labels.csv"), []byte(table), 0o600))
	require.NoError(t, os.WriteFile(in("wrist.csv"), []byte("time,counts\n2026-03-01 09:00,3\n2026-03-01 09:01,5\n"), 0o600))
	const minutes = "\ufeff" + `person,date,view,label,minutes,labelled_minutes,proposed_minutes,wear_minutes,valid_day
P1,2026-03-01,clear,sit,2.000,2.000,0.000,4.000,TRUE
P1,2026-03-01,clear,,2.000,0.000,0.000,4.000,TRUE
P2,2026-03-01,clear,walk,4.000,4.000,0.000,4.000,TRUE
`

	t.Run("outside a study the folders raise a question", func(t *testing.T) {
		_, log, err := egolens(t, "import", in("cards"), "--data", t.TempDir())
		require.NoError(t, err)
		require.Contains(t, log, "the folders P1; P2 were filmed at the same time")
	})

	t.Run("from a folder for each wearer", func(t *testing.T) {
		data := "--data=" + t.TempDir()
		_, log, err := egolens(t, "import", in("cards"), "--study=Steps", "--preview", data)
		require.NoError(t, err)
		require.Regexp(t, `P2 +4 +\S+cards/P2 +new`, log)
		_, _, err = egolens(t, "export", "--study=Steps", data)
		require.ErrorContains(t, err, `no study named "Steps"`)
		_, _, err = egolens(t, "import", in("cards/P1"), "--study=Steps", data)
		require.ErrorContains(t, err, "is in no wearer's folder")

		require.Contains(t, mustRun(t, "import", in("cards"), in("labels.csv"), "--study=Steps", "--zone=UTC", data), "P2: Added 4 files on 2026-03-01.")
		mustRun(t, "account", "add", "Bo", data)
		require.Equal(t, minutes, mustRun(t, "export", "--study=steps", "--format=minutes", "--labelled-only", data))
		_, _, err = egolens(t, "import", "--sensor", in("wrist.csv"), "--study=Steps", "--wearer=P02", data)
		require.ErrorContains(t, err, `no wearer "P02"`)
		mustRun(t, "import", "--sensor", in("wrist.csv"), "--study=Steps", "--wearer=P2", "--zone=UTC", data)
		require.Contains(t, mustRun(t, "export", "--study=Steps", "--format=epochs", "--epoch=120", data), ",walk,person,owner,,4\n")

		backup, restored := t.TempDir(), t.TempDir()
		mustRun(t, "backup", backup, data)
		mustRun(t, "backup", "--restore", backup, "--data", restored)
		require.Equal(t, minutes, mustRun(t, "export", "--study=Steps", "--format=minutes", "--labelled-only", "--data", restored))
	})

	t.Run("from a label table", func(t *testing.T) {
		data := "--data=" + t.TempDir()
		mustRun(t, "import", in("labels.csv"), "--study=Steps", "--zone=UTC", data)
		require.Equal(t, minutes, mustRun(t, "export", "--study=Steps", "--format=minutes", "--labelled-only", data))
	})
}
