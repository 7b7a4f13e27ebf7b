package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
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
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(plain) // a buffer takes everything
	file := &asset{plain: plain, tag: fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain))}
	err = packer.Close()
	file.packed = packed.Bytes()
	prepared.Store(name, file)
	return file, err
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
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = file.packed
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
