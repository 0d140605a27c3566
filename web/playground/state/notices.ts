import { signal } from '@preact/signals';
import { messageOf } from 'microcade';

export interface Notice {
  /** A notice replaces an earlier one of its topic. */
  topic: 'opening' | 'storage' | 'action';
  kind: 'info' | 'error';
  text: string;
  action?: { label: string; run(): void };
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(topic: Notice['topic']): void {
  if (!notices.peek().some((notice) => notice.topic === topic)) return;
  notices.value = notices.peek().filter((notice) => notice.topic !== topic);
}

export function tell(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.?$/, '.')}`;
}

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  dismiss('action');
  try {
    await work();
  } catch (error) {
    tell({ topic: 'action', kind: 'error', text: sentence(messageOf(error)) });
  }
}
