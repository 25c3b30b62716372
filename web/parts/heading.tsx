import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../language';

/** The first screen leaves the focus where the browser puts it on loading a page. */
let isFirstScreen = true;

/** A player's or a club's name. It keeps its own direction, and a translator leaves it alone. */
export function Name({ children }: { children: string | undefined }): VNode {
  return <bdi translate={false}>{children}</bdi>;
}

/** A screen's heading. It names the tab and takes the focus, which is how a screen reader learns of a new screen. */
export function Heading({ title, detail, isName }: { title: string; detail?: string; isName?: boolean }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = [title, detail, 'gridgames'].filter(Boolean).join(' · ');
  }, [title, detail]);
  useLayoutEffect(() => {
    if (!isFirstScreen) heading.current?.focus({ preventScroll: true });
    isFirstScreen = false;
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {isName ? <Name>{title}</Name> : title} {detail && <small>{detail}</small>}
    </h1>
  );
}

export function DeadEnd({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="narrow">
      <Heading title={title} />
      <p>{children}</p>
      <HomeButton />
    </div>
  );
}

export function Missing(): VNode {
  return <DeadEnd title={t('Nothing here')}>{t('This link leads to no puzzle. Part of it may be missing.')}</DeadEnd>;
}

export function HomeButton(): VNode {
  return (
    <p>
      <a class="button" href="#/">
        {t('Today’s challenges')}
      </a>
    </p>
  );
}
