package dataset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/dataset"
	"egolens/shared/codebook"
	"egolens/shared/practice"
)

var (
	drawOnce sync.Once
	video    []byte
)

// folder writes files and returns their folder. A file named like a video lasts
// four seconds; a photo's bytes are never decoded here.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	drawOnce.Do(func() {
		path := filepath.Join(t.TempDir(), "a.mp4")
		require.NoError(t, drawn.Video(t.Context(), path, drawn.Clip{Activities: practice.Activities[:1], Seconds: 4}))
		var err error
		video, err = os.ReadFile(path)
		require.NoError(t, err)
	})
	root := t.TempDir()
	for name, text := range files {
		data := []byte(text)
		if strings.EqualFold(filepath.Ext(name), ".mp4") && text == "" {
			data = video
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), data, 0o600))
	}
	return root
}

// with adds empty files to a table.
func with(table string, names ...string) map[string]string {
	files := map[string]string{"t.csv": table}
	for _, name := range names {
		files[name] = ""
	}
	return files
}

func read(t *testing.T, root, name string, options dataset.Options) *dataset.Dataset {
	t.Helper()
	d, err := dataset.Read(t.Context(), filepath.Join(root, name), options)
	require.NoError(t, err)
	return d
}

// listed returns each example as "path label", or "path start-end label".
func listed(root string, d *dataset.Dataset) []string {
	var lines []string
	for _, e := range d.Examples {
		line := strings.TrimPrefix(e.Path, root+"/")
		if e.Span != nil {
			line += fmt.Sprintf(" %g-%g", e.Span.Start, e.Span.End)
		}
		lines = append(lines, line+" "+e.Label)
	}
	return lines
}

func groups(t *testing.T, d *dataset.Dataset, by string) []string {
	t.Helper()
	all, err := d.Groups(by)
	require.NoError(t, err)
	return all
}

func TestEveryWayOfTypingATableGivesTheSameExamples(t *testing.T) {
	for name, table := range map[string]string{
		"clean":       "path,label,start,end,person\nclips/é 1.mp4,cut,0.5,1.25,p1\n-b.MP4,=mix,,,p2\nclips/é 1.mp4,cut,2,3,p1\n",
		"continental": "\ufeffKitchen;;\r\nPath;Label;Start (s);End (s);Person\r\nclips\\é 1.mp4;cut;0,5;1,25;p1\r\n;;;;\r\n'-b.MP4;'=mix;;;p2\r\nclips\\é 1.mp4;cut;2;3;p1\r\n",
		"other names": "Participant\tactivity\tfile\tstart_time\tstop_time\np1\tcut\t./clips/é 1.mp4\t0:00.5\t00:00:01.250\np2\t=mix\t-b.MP4\np1\tcut\tclips/é 1.mp4\t2s\t3s\n",
		"other cases": "path,label,start,end,person\nCLIPS/E\u0301 1.MP4,cut,0.5,1.25,p1\n-b.mp4,=mix,,,p2\nclips/é 1.mp4, Cut\u00a0,2,3,P1\n",
		"other disks": "path,label,start,end,person\nC:\\Users\\me\\clips\\é 1.mp4,cut,0.5,1.25,p1\n/no/such/-b.MP4,=mix,,,p2\nclips/é 1.mp4,cut,2,3,p1\n",
	} {
		root := folder(t, with(table, "clips/é 1.mp4", "-b.MP4"))
		d := read(t, root, "t.csv", dataset.Options{})
		got := listed(root, d)
		for i, want := range []string{" 0.5-1.25 cut", " =mix", " 2-3 cut"} {
			require.True(t, strings.HasSuffix(got[i], want), "%s: %s", name, got[i])
			require.FileExists(t, d.Examples[i].Path, name)
		}
		require.Equal(t, []string{"p1", "p2", "p1"}, groups(t, d, "Person"), name)
		require.Contains(t, strings.Join(d.Warnings, "\n"), `"=mix" has only one example`, name)
	}
}

func TestEachFaultyRowIsNamed(t *testing.T) {
	rows := [][2]string{
		{"gone.mp4,cut,,", `"gone.mp4" is not in`},
		{",cut,,", "it has no path"},
		{"a.mp4,,,", "it has no label"},
		{"a.mp4,cut,soon,2", `"soon" is not a time in a video`},
		{"a.mp4,cut,2,1", "let it end after its start"},
		{"a.mp4,cut,1,", "only one of start and end"},
		{"a.mp4,cut,1,1:00", "a.mp4 lasts 4.0 s"},
		{"day,cut,09:00,09:05", "no photo was taken from 09:00 to 09:05; the folder's run from 07:30:00"},
		{"day,cut,7,8", `"7" is not a clock time`},
		{"day,cut,07:31:00,07:30:00", "let it end after its start"},
	}
	table := "path,label,start,end\na.mp4,mix,,\n"
	for _, row := range rows {
		table += row[0] + "\n"
	}
	root := folder(t, with(table+"x,cut,,\ny,cut,,\n", "a.mp4", "day/073000.jpg"))
	_, err := dataset.Read(t.Context(), filepath.Join(root, "t.csv"), dataset.Options{})
	require.Error(t, err)
	lines := strings.Split(err.Error(), "\n")
	for i, row := range rows {
		require.Contains(t, lines[i], fmt.Sprintf("t.csv, row %d: ", i+3))
		require.Contains(t, lines[i], row[1])
	}
	require.Equal(t, []string{"and 2 more rows"}, lines[len(rows):])
}

func TestOneMissingFileDoesNotHideOtherFaults(t *testing.T) {
	t.Chdir(folder(t, with("path,label\n"+strings.Repeat("gone.mp4,cut\n", 20)+"a.mp4,\n", "a.mp4")))
	_, err := dataset.Read(t.Context(), "t.csv", dataset.Options{})
	require.EqualError(t, err, `t.csv, row 2: "gone.mp4" is not in the current folder; mend the path, or name the footage's folder with --media
t.csv, row 22: it has no label; fill it in or delete the row
and 19 more rows`)
}

func TestWhatIsNoDatasetIsRefused(t *testing.T) {
	root := folder(t, map[string]string{
		"a.mp4": "", "book.xlsx": "PK", "old.xls": "", "empty.csv": "path,label\n", "one.csv": "path,label\na.mp4,cut\n",
		"half.csv": "path,label,start\na.mp4,cut,1\n", "frames.csv": "path,label,start_frame,end_frame\na.mp4,cut,1,9\n",
	})
	for name, want := range map[string]string{
		"gone.csv": "does not exist", "book.xlsx": "not a whole .xlsx workbook", "old.xls": "save it as .xlsx", "a.mp4": "not UTF-8", "empty.csv": "no labelled rows",
		"one.csv": `only the activity "cut"`, "half.csv": "only one of the columns", "frames.csv": `column "start_frame"`,
		".": "or name a table such as",
	} {
		_, err := dataset.Read(t.Context(), filepath.Join(root, name), dataset.Options{})
		require.ErrorContains(t, err, want, name)
	}
}

func TestClassFolders(t *testing.T) {
	root := folder(t, with("", "cut/2.mp4", "cut/10.MP4", "cut/._2.mp4", "cut/.DS_Store", "cut/2.LRV",
		"mix/ann/a.jpg", "mix/ann/b.jpg", "mix/bo/a.jpg", "pour/notes.txt", ".git/x.jpg", "stray.mp4"))
	d := read(t, root, ".", dataset.Options{})
	require.Equal(t, []string{"cut/2.mp4 cut", "cut/10.MP4 cut", "mix/ann/a.jpg mix", "mix/ann/b.jpg mix", "mix/bo/a.jpg mix"}, listed(root, d))
	require.Equal(t, []string{"cut/2.mp4", "cut/10.MP4", "mix/ann", "mix/ann", "mix/bo"}, groups(t, d, d.DefaultGrouping()))
	require.Len(t, d.Warnings, 2)
	require.Contains(t, d.Warnings[0], "stray.mp4")
	require.Contains(t, d.Warnings[1], "pour")
}

func TestAVideosChaptersAreOneEpisode(t *testing.T) {
	d := read(t, folder(t, with("", "cut/GX010007.MP4", "cut/GX020007.MP4", "mix/GX010008.MP4")), ".", dataset.Options{})
	require.Equal(t, []string{"cut/GX010007.MP4", "cut/GX010007.MP4", "mix/GX010008.MP4"}, groups(t, d, "episode"))
}

func TestDefaultGrouping(t *testing.T) {
	for table, want := range map[string]string{
		"path,label,day,person\na.mp4,x,1,p1\nb.mp4,y,2,p2\n":           "person",
		"path,label,day,person\na.mp4,x,1,p1\nb.mp4,y,2,p1\n":           "day",
		"path,label,start,end\na.mp4,x,0,1\na.mp4,y,1,2\nb.mp4,y,1,2\n": "path",
		"path,label,start,end\na.mp4,x,0,1\na.mp4,y,1,2\n":              "episode",
		"path,label,person\na.mp4,x,\nb.mp4,y,\n":                       "episode",
	} {
		d := read(t, folder(t, with(table, "a.mp4", "b.mp4")), "t.csv", dataset.Options{})
		require.Equal(t, want, d.DefaultGrouping(), table)
	}
}

func TestGroupsNameWhatIsMissing(t *testing.T) {
	d := read(t, folder(t, with("path,label,person\na.mp4,x,p1\na.mp4,y,\n", "a.mp4")), "t.csv", dataset.Options{})
	_, err := d.Groups("person")
	require.ErrorContains(t, err, "t.csv, row 3: its person is empty")
	_, err = d.Groups("room")
	require.ErrorContains(t, err, "hold out by person, path, episode or random")
	require.Contains(t, d.Warnings[0], "t.csv, row 3 repeats t.csv, row 2")
}

func TestRowsOfPhotosAreInclusiveAndCrossMidnight(t *testing.T) {
	for header, c := range map[string]struct {
		rows   string
		photos []string
	}{
		"path,label,start,end": {
			"d,read,23:58:30,0:00:10\nd,sleep,12:00:40 AM,12:01:10 AM\n",
			[]string{"d/235800.jpg", "d/235830.jpg", "d/000010.jpg", "d/000040.jpg", "d/000110.jpg"},
		},
		"path,label,start,end,date": {
			"d,read,23:58:30,00:00:10,28/02/2026\nd,sleep,2026-03-01 00:00:40,2026-03-01T00:01:10,01/03/2026\n",
			[]string{"d/IMG_20260227_235900.jpg", "d/IMG_20260228_235830.jpg", "d/IMG_20260301_000010.jpg", "d/IMG_20260301_000040.jpg", "d/IMG_20260301_000110.jpg"},
		},
	} {
		root := folder(t, with(header+"\n"+c.rows, c.photos...))
		d := read(t, root, "t.csv", dataset.Options{})
		require.Equal(t, []string{c.photos[1] + " read", c.photos[2] + " read", c.photos[3] + " sleep", c.photos[4] + " sleep"}, listed(root, d))
		require.InDelta(t, 160, d.Examples[3].Time-d.Examples[0].Time, 0)
		require.True(t, d.Photos())
	}
}

func TestBareTimesInAFolderOfSeveralDaysAreRefused(t *testing.T) {
	root := folder(t, with("path,label,start,end\nd,read,08:00,09:00\n", "d/IMG_20260301_083000.jpg", "d/IMG_20260302_083000.jpg"))
	_, err := dataset.Read(t.Context(), filepath.Join(root, "t.csv"), dataset.Options{})
	require.ErrorContains(t, err, "row 2: photos of several days")
}

func TestARowsDateIsNeverPassedOver(t *testing.T) {
	photos := []string{"d/IMG_20260301_083000.jpg", "d/IMG_20260302_083000.jpg", "d/IMG_20260302_103000.jpg"}
	root := folder(t, with("path,label,start,end,day,date\nd,read,08:00,09:00,Sunday,20260301\nd,eat,08:00,09:00,Monday,2026-03-02 00:00:00\n", photos...))
	require.Equal(t, []string{photos[0] + " read", photos[1] + " eat"}, listed(root, read(t, root, "t.csv", dataset.Options{})))

	root = folder(t, with("path,label,start,end,day\nd,read,10:00,11:00,01/03/2026\n", photos...))
	_, err := dataset.Read(t.Context(), filepath.Join(root, "t.csv"), dataset.Options{})
	require.ErrorContains(t, err, `row 2: "01/03/2026" may have the day or the month first`)
}

func TestPhotosSortedIntoClassFoldersKeepTheirSeries(t *testing.T) {
	root := folder(t, with("", "read/080000.jpg", "read/080030.jpg", "walk/080100.jpg", "read/080130.jpg", "walk/untimed.jpg"))
	d := read(t, root, ".", dataset.Options{})
	require.Equal(t, []string{"read/080000.jpg", "read/080000.jpg", "read/080130.jpg", "walk/080100.jpg", "walk/untimed.jpg"}, groups(t, d, "episode"))
	require.Equal(t, "episode", d.DefaultGrouping())
	require.Equal(t, d.Examples[0].Recording, d.Examples[3].Recording, "smoothing must not be told the folders")
	require.Empty(t, d.Examples[4].Recording)
}

func filter(t *testing.T, text string) []dataset.Filter {
	t.Helper()
	var f dataset.Filter
	require.NoError(t, f.UnmarshalText([]byte(text)))
	return []dataset.Filter{f}
}

func TestFiltersAndCodebooksSayWhatTheyLeaveOut(t *testing.T) {
	root := folder(t, with("path,label,person\na.mp4,Eat,p9\nb.mp4,drink,p10\nc.mp4,housework,p10\nd.mp4,juggle,p9\ngone.mp4,eat,p11\n",
		"a.mp4", "b.mp4", "c.mp4", "d.mp4"))
	lena, err := codebook.Find("lena")
	require.NoError(t, err)
	d := read(t, root, "t.csv", dataset.Options{Only: filter(t, "person=P9..p10"), Codebook: &lena, Level: 1})
	require.Equal(t, []string{"food", "food", "housework"}, d.Labels())
	require.Equal(t, []string{
		"--only person leaves out 1 of 5 rows",
		"left out 1 of 4 rows, whose labels are not in the code book: juggle",
	}, d.Warnings[:2])

	_, err = dataset.Read(t.Context(), filepath.Join(root, "t.csv"), dataset.Options{Only: filter(t, "room=1")})
	require.ErrorContains(t, err, `no column "room"`)
}
