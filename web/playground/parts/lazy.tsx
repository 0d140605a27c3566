import { signal } from '@preact/signals';
import { messageOf } from 'microcade';
import type { FunctionComponent } from 'preact';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  let isRequested = false;
  const failure = (error: unknown) => () => (
    <p class="empty">This part could not be loaded ({messageOf(error)}). Reload the page.</p>
  );
  return (props: Props) => {
    if (!isRequested) {
      isRequested = true;
      load()
        .catch(failure)
        .then((component) => {
          loaded.value = component;
        });
    }
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
