// Upgrades each picture that carries its description (package chart) once it nears the screen.
// The SVG stays beneath: it keeps the height, and is what a screen reader meets.
import './figures.css';

const dark = matchMedia('(prefers-color-scheme: dark)');

async function upgrade(picture) {
  const description = JSON.parse(picture.dataset.description);
  const { mount } = await (description.route ? import('./map.js') : import('./plot.js'));
  const stage = picture.appendChild(Object.assign(document.createElement('div'), { className: 'stage' }));
  const life = new AbortController();
  const redraw = mount(stage, description, picture.dataset, life.signal);
  const refresh = () => {
    if (!stage.isConnected) life.abort();
    else if (stage.clientWidth > 0) redraw();
  };
  new ResizeObserver(refresh).observe(stage);
  dark.addEventListener('change', refresh, { signal: life.signal });
  picture.classList.add('live');
}

const near = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    near.unobserve(target);
    upgrade(target);
  }
}, { rootMargin: '200px' });

const seen = new WeakSet();
function watch() {
  for (const picture of document.querySelectorAll('.picture[data-description]')) {
    if (!seen.has(picture)) near.observe(picture);
    seen.add(picture);
  }
}
watch();
new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
