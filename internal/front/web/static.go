package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

//go:embed static
var assets embed.FS

// asset is a static file, ready to be sent.
type asset struct {
	plain, packed []byte
	tag           string
}

// prepared holds each asset from its first request on.
var prepared sync.Map

func prepare(name string) (*asset, error) {
	if held, ok := prepared.Load(name); ok {
		return held.(*asset), nil
	}
	plain, err := assets.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file := &asset{plain: plain, packed: pack(plain), tag: fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain))}
	prepared.Store(name, file)
	return file, nil
}

func pack(plain []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(plain) // a buffer takes everything
	_ = packer.Close()
	return packed.Bytes()
}

// sendsPacked marks the reply as gzip, if the browser takes that.
func sendsPacked(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Add("Vary", "Accept-Encoding")
	takes := strings.Contains(r.Header.Get("Accept-Encoding"), "gzip")
	if takes {
		w.Header().Set("Content-Encoding", "gzip")
	}
	return takes
}

// serveStatic lets a browser keep a file for as long as it is the same.
func serveStatic(w http.ResponseWriter, r *http.Request) {
	file, err := prepare(strings.TrimPrefix(r.URL.Path, "/"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header, content := w.Header(), file.plain
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(r.URL.Path)))
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", file.tag)
	if sendsPacked(w, r) {
		content = file.packed
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
