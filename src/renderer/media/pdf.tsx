import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { MediaEntry } from '../../shared/history.ts';
import { clamp } from '../../shared/numbers.ts';
import { useMarks } from '../comments/marks.ts';
import { CommandButton } from '../layout/command-button.tsx';
import { bridge } from '../state/api.ts';
import { Awaiting } from '../ui/states.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import { usePage } from '../work/work.ts';

interface Props {
  entry: MediaEntry;
  page: number;
  setPage: (page: number) => void;
}

/** A PDF, a page at a time. */
export function Pdf({ entry, page, setPage }: Props) {
  const { pages = 1, blank_pages: blank = [] } = entry.measurement;
  const { hasAgent } = usePage();
  const query = useQuery({
    queryKey: ['history.pdf_page', entry.id, page],
    queryFn: async () => ({
      page,
      ...(await bridge.call('history.pdf_page', { id: entry.id, page })),
    }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  // The page before stays on show while the next is drawn, and a box is for the one on show.
  const shown = query.data;
  const marks = useMarks(entry, (mark) => mark.page === shown?.page);
  const turnTo = (wanted: number) => setPage(clamp(wanted, 1, pages));

  return (
    <div className="media-compare">
      <div className="bar toolbar pager">
        <CommandButton
          icon={ChevronLeft}
          command="slideLeft"
          label="Previous page"
          run={() => turnTo(page - 1)}
        />
        <select
          className="field"
          aria-label="Page"
          value={page}
          onChange={({ target }) => turnTo(Number(target.value))}
        >
          {Array.from({ length: pages }, (_, index) => (
            <option key={index} value={index + 1}>
              Page {index + 1} of {pages}
              {blank.includes(index + 1) && ', blank'}
            </option>
          ))}
        </select>
        <CommandButton
          icon={ChevronRight}
          command="slideRight"
          label="Next page"
          run={() => turnTo(page + 1)}
        />
      </div>
      {shown ? (
        <Viewer
          key={shown.page}
          after={{ url: shown.data_url, label: `Page ${shown.page}` }}
          outlines={marks.outlines}
          onDraw={hasAgent ? (region) => marks.add({ region, page: shown.page }) : undefined}
        />
      ) : (
        <Awaiting query={query} failure="This page could not be drawn" />
      )}
    </div>
  );
}
