package ingest

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pacer-coach/pacer/internal/domain"
)

// diskFile is a file to import, or a path that could not be listed.
type diskFile struct {
	entry
	path string
	size int64
}

// listFiles expands folders, in order of name. Links are followed, each folder once.
func listFiles(paths []string, shownAs map[string]string) []diskFile {
	var files []diskFile
	visited := map[string]bool{}
	var visit func(path string, asked bool)
	visit = func(path string, asked bool) {
		file := diskFile{entry: entry{name: cmp.Or(shownAs[path], path), asked: asked}, path: path}
		info, err := os.Stat(path)
		switch {
		case err != nil:
			file.err = unreadable(err)
		case info.IsDir():
			var children []fs.DirEntry
			if children, file.err = listFolder(path, visited); file.err == nil {
				for _, child := range children {
					if !hidden(child.Name()) {
						visit(filepath.Join(path, child.Name()), false)
					}
				}
				if len(children) > 0 || !asked {
					return
				}
				file.err = skipped{"The folder is empty, or was named twice."}
			}
		case !info.Mode().IsRegular():
			file.err = domain.Errorf(domain.Invalid, "It is not an ordinary file.")
		default:
			file.size = info.Size()
		}
		files = append(files, file)
	}
	for _, path := range paths {
		visit(path, true)
	}
	names := make([]string, len(files))
	for i := range files {
		names[i] = filepath.ToSlash(files[i].name)
	}
	aside := bystanders(names)
	for i := range files {
		if files[i].err == nil && !files[i].asked {
			files[i].err = aside(names[i])
		}
	}
	return files
}

func listFolder(path string, visited map[string]bool) ([]fs.DirEntry, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, unreadable(err)
	}
	if visited[resolved] {
		return nil, nil
	}
	visited[resolved] = true
	children, err := os.ReadDir(path)
	if err != nil {
		return nil, unreadable(err)
	}
	return children, nil
}

// each yields the plain files within, and reports whether to go on.
func (f diskFile) each(progress func(share float64), yield func(entry) bool) bool {
	if f.err != nil {
		return yield(f.entry)
	}
	file, err := os.Open(f.path)
	if err != nil {
		f.err = unreadable(err)
		return yield(f.entry)
	}
	defer file.Close()
	for e := range unpack(f.entry, file, f.size, progress) {
		if !yield(e) {
			return false
		}
	}
	return true
}
