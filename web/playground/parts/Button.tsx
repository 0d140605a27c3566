import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps } from 'preact';

type Props = ComponentProps<'button'> & {
  icon?: LucideIcon;
  label: string;
  /** `quiet` shows only the icon. */
  look?: 'plain' | 'primary' | 'outline' | 'quiet';
};

export function Button({ icon: Icon, label, look = 'plain', ...rest }: Props) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      title={look === 'quiet' ? label : undefined}
      {...rest}
    >
      {Icon && <Icon size={16} aria-hidden="true" />}
      {look !== 'quiet' && <span>{label}</span>}
    </button>
  );
}
