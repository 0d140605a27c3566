// embed.html, for an iframe: the fragment is a link's, and the query gives the element's attributes.
import './element.ts';

const sketch = document.createElement('microcade-sketch');
const query = new URLSearchParams(location.search);
for (const name of ['editable', 'paused', 'frame', 'theme']) {
  const value = query.get(name);
  if (value !== null) sketch.setAttribute(name, value);
}

function follow(): void {
  const example = new URLSearchParams(location.hash.slice(1)).get('example');
  sketch.setAttribute(
    'src',
    example ? `examples/${encodeURIComponent(example)}.zip` : location.href,
  );
}

follow();
addEventListener('hashchange', follow);
document.querySelector('main')?.append(sketch);
