package ingest

import (
	"path"
	"slices"
	"strings"
)

// bystanders returns a test for the files of an export that are not to be read:
// contacts, photos, and planned routes, which may look like activities.
func bystanders(names []string) func(name string) error {
	var stravaFolders []string
	for _, name := range names {
		if folder, base := path.Split(name); base == "activities.csv" && (slices.Contains(names, folder+"shoes.csv") || slices.Contains(names, folder+"profile.csv")) {
			stravaFolders = append(stravaFolders, folder)
		}
	}
	return func(name string) error {
		aside := slices.ContainsFunc([]string{"DI-Connect-User/", "DI-Connect-Social/", "DI-Connect-Routing/", "DI-GOLF/"}, func(folder string) bool {
			return strings.Contains(name, folder)
		})
		for _, folder := range stravaFolders {
			if within, ok := strings.CutPrefix(name, folder); ok && within != "activities.csv" {
				aside = aside || strings.HasPrefix(within, "routes/") || strings.HasPrefix(within, "media/") || (path.Dir(within) == "." && path.Ext(within) == ".csv")
			}
		}
		if aside {
			return skipped{"A part of the export that holds no training."}
		}
		return nil
	}
}
