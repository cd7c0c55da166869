package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
)

// The quick networks, for rows that time what lies around one.
var (
	quickPhotos = []string{"--backbone", "efficientnet-b0", "--layer", "mean"}
	quickVideo  = []string{"--backbone", "mobilenetv3"}
)

var commandRows = []row{
	{"train-photos", "`train`, vectors cached", 1000, "photos", func(t *trial) {
		t.learn(t.photoSet, quickPhotos, "train", "--out", t.file("m.egolens"))
	}},
	{"train-clips", "`train`, vectors cached", 60, "clips", func(t *trial) {
		t.learn(t.clipSet, quickVideo, "train", "--out", t.file("m.egolens"))
	}},
	{"evaluate-photos", "`evaluate --html`, 5 folds, vectors cached", 1000, "photos", func(t *trial) {
		t.learn(t.photoSet, quickPhotos, "evaluate", "--by", "episode", "--folds", "5", "--html", t.file("report.html"))
	}},
	{"evaluate-clips", "The same", 60, "clips", func(t *trial) {
		t.learn(t.clipSet, quickVideo, "evaluate", "--by", "episode", "--folds", "5", "--html", t.file("report.html"))
	}},
	{"classify-photos", "`classify`, vectors cached", 1000, "photos", func(t *trial) {
		t.command("classify", t.model(t.photoSet(photosADay), quickPhotos), t.photos(t.size), "--csv", t.cache())
	}},
	{"classify-video", "`classify` with MobileNetV3, no cache", 20, "s of video", func(t *trial) {
		t.command("classify", t.model(t.clipSet(clipsToPerson), quickVideo), t.video(t.size), "--csv", "--no-cache")
	}},
	{"import-photos", "`import`", 200, "photos", func(t *trial) {
		t.command(t.importing(t.photos(t.size), t.folder)...)
	}},
	{"import-video", "`import`", 4, "s of video", func(t *trial) {
		t.command(t.importing(t.video(t.size), t.folder)...)
	}},
	{"import-again", "`import` of a card that is already in", 200, "photos", func(t *trial) {
		t.command(t.importing(t.photos(t.size), t.copyOf(t.card(t.size)))...)
	}},
	{"import-more", "`import` of 20 photos into a Library", 7, "days", func(t *trial) {
		t.command(t.importing(t.newPhotos(), t.copyOf(t.days()))...)
	}},
	{"import-labels", "`import` of its own exports: the slowest format", 7, "days", func(t *trial) {
		data := t.copyOf(t.days())
		for _, export := range [][2]string{{"csv", "episodes.csv"}, {"epochs", "epochs.csv"}, {"oxford", "oxford.csv"}, {"elan", "episodes.eaf"}, {"dataset", "dataset.csv"}} {
			t.prepare("export", "--labelled-only", "--format", export[0], "--out", t.file(export[1]), "--data", data)
			t.command("import", t.file(export[1]), "--data", data)
		}
		epochs, err := os.ReadFile(t.file("epochs.csv"))
		t.check(err)
		t.command("import", t.write(t.file("no-offsets.csv"), bytes.ReplaceAll(epochs, []byte("+00:00"), nil)), "--data", data)
	}},
	{"export-tables", "`export`: the slowest format", 7, "days", func(t *trial) {
		data := t.copyOf(t.days())
		for _, format := range []string{"csv", "minutes", "epochs", "oxford", "elan", "dataset", "model"} {
			t.command("export", "--format", format, "--out", t.file(format), "--data", data)
		}
	}},
	{"export-pictures", "`export --format dataset --pictures`", 7, "days", func(t *trial) {
		t.command("export", "--format", "dataset", "--pictures", "--out", t.file("dataset.zip"), "--data", t.days())
	}},
	{"export-stale", "`export` just after new labels, so that every day is proposed anew", 7, "days", func(t *trial) {
		data := t.copyOf(t.days())
		t.prepare("import", t.labels(1, 1, eventLength), "--data", data)
		t.command("export", "--out", t.file("episodes.csv"), "--data", data)
	}},
	{"backup-files", "`backup` and `--restore` of copied photos", 200, "photos", func(t *trial) {
		t.command("backup", t.file("copy"), "--data", t.card(t.size))
		t.command("backup", t.file("copy"), "--restore", "--data", t.file("restored"))
	}},
	{"backup-database", "`backup` of an archive that was imported in place", 7, "days", func(t *trial) {
		t.command("backup", t.file("copy"), "--data", t.days())
	}},
	{"commands", "`version`, `models`, `doctor` and `account`: the slowest", 7, "days", func(t *trial) {
		data := t.copyOf(t.days())
		t.command("version")
		t.command("models")
		t.command("doctor", "--data", data)
		t.command("account", "add", "ana", "--data", data)
		t.command("account", "link", "--user", "ana", "--data", data)
		t.command("account", "--data", data)
		t.command("account", "remove", "--user", "ana", "--yes", "--data", data)
	}},
}

func (t *trial) file(name string) string { return filepath.Join(t.folder, name) }

// cache is the flag that keeps the benchmarks' vectors out of the user's own cache.
func (t *trial) cache() string { return "--cache-dir=" + filepath.Join(t.inputs, "vectors") }

// model trains a model, and so fills the cache with its dataset's vectors.
func (t *trial) model(dataset string, recipe []string) string {
	t.prepare(append([]string{"train", dataset, "--out", t.file("model.egolens"), t.cache()}, recipe...)...)
	return t.file("model.egolens")
}

// learn times a command on a dataset whose vectors are cached.
func (t *trial) learn(dataset func(size int) string, recipe []string, command ...string) {
	t.model(dataset(t.size), recipe)
	t.command(slices.Concat(command, []string{dataset(t.size), t.cache()}, recipe)...)
}

func (t *trial) importing(footage, data string) []string {
	return []string{"import", footage, "--data", data, "--date", firstDate, "--zone", "UTC"}
}
