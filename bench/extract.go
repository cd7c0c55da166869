package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

const python = "bench/baseline/python"

// extract compares `egolens extract` with both baselines on the same inputs and flags.
func (b *bench) extract(title string, inputs []string, flags ...string) error {
	args := slices.Concat(inputs, flags, []string{"--out", b.scratch})
	rivals, err := b.extractors(args...)
	if err != nil {
		return err
	}
	return b.compare(title, append([]string{egolens, "extract", "--no-cache", "--device", "cpu"}, args...), rivals...)
}

// extractors returns tuned PyTorch and the peer on ONNX Runtime, whose networks it makes if need be.
func (b *bench) extractors(args ...string) ([]rival, error) {
	networks, err := b.input("peer-networks", func(folder string) error {
		_, err := b.run(python, "bench/baseline/export.py", folder, filepath.Join(b.footage, "media", "gopro-walk.mp4"))
		return err
	})
	return []rival{
		{"PyTorch", append([]string{python, "bench/baseline/extract.py", "--tuned"}, args...)},
		{"ONNX Runtime", append([]string{python, "bench/baseline/peer.py", "--networks", networks}, args...)},
	}, err
}

// classify compares answers from the default recipe with the baselines' vectors of
// VGG16 at its own side, from which the answers are as good.
func classify(b *bench) error {
	model, videos := filepath.Join(b.scratch, "gtea.egolens"), b.glob("gtea/S2_C[ho]*e_C1.mp4")
	if _, err := b.run(egolens, "train", filepath.Join(b.footage, "gtea", "segments.csv"), "--out", model); err != nil {
		return err
	}
	rivals, err := b.extractors(slices.Concat(videos, []string{"--rate", "4", "--out", b.scratch})...)
	if err != nil {
		return err
	}
	return b.compare("classify, two 720 x 405 videos", append([]string{egolens, "classify", "--no-cache", "--device", "cpu", model}, videos...), rivals...)
}

func (b *bench) glob(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(b.footage, pattern)) // the patterns are well formed
	return paths
}

// input returns a generated file or folder, making it under another name first if it is not there.
func (b *bench) input(name string, build func(path string) error) (string, error) {
	path, partial := filepath.Join(b.inputs, name), filepath.Join(b.inputs, "partial-"+name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	fmt.Fprintln(os.Stderr, "making", path)
	if err := os.MkdirAll(b.inputs, 0o700); err != nil {
		return "", err
	}
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	if err := build(partial); err != nil {
		return "", err
	}
	return path, os.Rename(partial, path)
}

func video(b *bench) error {
	if err := b.extract("VGG16, one 720 x 405 video", b.glob("gtea/S2_Tea_C1.mp4")); err != nil {
		return err
	}
	return b.extract("VGG16, four other such videos", b.glob("gtea/S2_[CH]*.mp4"))
}

// makeHD writes some seconds of 1080p30. Grain and 12 Mbit/s make it as costly to decode as a camera's own file.
func (b *bench) makeHD(path string, seconds int, options ...string) error {
	_, err := b.run(slices.Concat([]string{
		"ffmpeg", "-stream_loop", "-1", "-i", filepath.Join(b.footage, "media", "gopro-walk.mp4"),
		"-t", strconv.Itoa(seconds), "-an", "-vf", "fps=30,scale=1920:1080,noise=alls=6:allf=t",
		"-c:v", "libx264", "-preset", "veryfast", "-b:v", "12M", "-pix_fmt", "yuv420p",
	}, options, []string{path})...)
	return err
}

func hd(b *bench) error {
	for _, seconds := range []int{10, 60} {
		path, err := b.input(fmt.Sprintf("1080p-%ds.mp4", seconds), func(path string) error { return b.makeHD(path, seconds) })
		if err != nil {
			return err
		}
		if err := b.extract(fmt.Sprintf("VGG16, %d s of 1080p30", seconds), []string{path}); err != nil {
			return err
		}
	}
	return nil
}

func photos(b *bench) error {
	originals := b.glob("edub-day/full-size/*.jpg")
	for _, count := range []int{16, 240} {
		folder, err := b.input(fmt.Sprintf("photos-%d", count), func(folder string) error {
			if err := os.Mkdir(folder, 0o700); err != nil {
				return err
			}
			for i := range count {
				if err := os.Symlink(originals[i%len(originals)], filepath.Join(folder, fmt.Sprintf("photo-%d.jpg", i))); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		for _, backbone := range []string{"vgg16", "efficientnet-b0"} {
			if err := b.extract(fmt.Sprintf("%s, %d photos of 3 megapixels", backbone, count), []string{folder}, "--backbone", backbone); err != nil {
				return err
			}
		}
	}
	return nil
}

func clips(b *bench) error {
	flags := []string{"--backbone", "mobilenetv3", "--rate", "4"}
	if err := b.extract("mobilenetv3, 36 short clips, 4 a second", b.glob("weizmann/*/*.mp4"), flags...); err != nil {
		return err
	}
	return b.extract("mobilenetv3, four long videos, 4 a second", b.glob("gtea/S2_[CH]*.mp4"), flags...)
}
