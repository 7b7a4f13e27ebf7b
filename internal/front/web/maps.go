package web

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// mayChangeMaps is the owner's right, since a map serves every athlete.
func (v *Visit) mayChangeMaps() error {
	refusal := domain.Errorf(domain.Forbidden, "Only the owner of this installation can change its maps.")
	if !v.IsMember() {
		return refusal
	}
	return cmp.Or(v.mayBringData(), v.needOwner(refusal))
}

func findMap(v *Visit) error {
	const most = 40
	if err := v.mayChangeMaps(); err != nil {
		return err
	}
	regions, err := v.site.Regions.Find(v.R.Context(), v.R.PostFormValue("region"))
	if err != nil {
		return err
	}
	if len(regions) == 0 {
		return domain.Errorf(domain.NotFound, "region: No region has that name. Try the country, in English.")
	}
	return showPrivacyWith(v, regions[:min(len(regions), most)])
}

func fetchMap(v *Visit) error {
	return addMap(v, func(file io.Writer) (string, error) {
		region, err := v.site.Regions.Download(v.R.Context(), v.R.PostFormValue("id"), file, v.stage("ui.maps.downloading"))
		return region.File(), err
	})
}

func uploadMap(v *Visit) error {
	return addMap(v, func(file io.Writer) (string, error) {
		if v.parts == nil {
			return "", errNoFile
		}
		part, err := v.parts.NextPart()
		if err != nil || strings.TrimSpace(part.FileName()) == "" {
			return "", errNoFile
		}
		_, err = io.Copy(file, part)
		return part.FileName(), err
	})
}

// addMap adds the extract that fill writes and names.
func addMap(v *Visit, fill func(io.Writer) (string, error)) error {
	if err := v.mayChangeMaps(); err != nil {
		return err
	}
	file, err := os.CreateTemp("", "pacer-map")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	name, err := fill(file)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	v.begin("ui.maps.matching")
	if _, err := v.site.History.Enricher.AddMap(v.R.Context(), v.Athlete.ID, name, file, info.Size()); err != nil {
		return err
	}
	v.tell("ui.maps.added", "name", name)
	return v.site.Settle(v.R.Context(), v.Athlete.ID)
}

func removeMap(v *Visit) error {
	if err := v.mayChangeMaps(); err != nil {
		return err
	}
	known, err := v.scope().Maps(v.R.Context())
	for _, m := range known {
		if m.ID == v.R.PostFormValue("id") {
			v.tell("ui.deleted")
			return v.site.History.DB.DeleteMap(v.R.Context(), m.ID)
		}
	}
	return err
}
