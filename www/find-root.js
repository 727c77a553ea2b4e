// The not-found page can't load boot.js, so it chooses the theme itself.
let theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
try {
  theme = localStorage.getItem("saikoro-theme") || theme;
} catch {
  // Private windows and some frames have no storage.
}
document.documentElement.dataset.theme = theme;

// A host sends the not-found page for any address, so it climbs the path to find the site.
const steps = location.pathname.split("/").slice(1, -1);
for (let depth = steps.length; depth >= 0; depth--) {
  const root = [location.origin, ...steps.slice(0, depth), ""].join("/");
  const found = await fetch(`${root}manifest.webmanifest`).then(({ ok }) => ok, () => false);
  if (found) {
    for (const link of document.querySelectorAll("[data-path]")) {
      link.setAttribute("href", root + link.getAttribute("data-path"));
    }
    break;
  }
}
export {};
