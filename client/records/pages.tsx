import type { VNode } from 'preact';
import { type Route, route } from '../ui/routes.ts';
import { BoardPage } from './board.tsx';
import { BoardsPage } from './boards.tsx';
import { IdentityPage } from './identity-page.tsx';
import { OwnRecordsPage } from './own-records.tsx';
import { RacePage, RacesPage } from './races.tsx';
import { OpenFilePage, StoredReplayPage } from './viewer/open.tsx';
import './records.css';

function RoutedPage({ page, args: [id], query }: Route): VNode {
  switch (page) {
    case 'races':
      return id ? <RacePage id={id} /> : <RacesPage />;
    case 'records':
      return <OwnRecordsPage />;
    case 'identity':
      return <IdentityPage offered={id} />;
    case 'replay':
      return id ? <StoredReplayPage id={id} query={query} /> : <OpenFilePage />;
    default:
      return id ? <BoardPage id={id} /> : <BoardsPage older={query.has('older')} />;
  }
}

export default function RecordsPages(): VNode {
  const { page, args, query } = route.value;
  return <RoutedPage key={`${page}/${args}?${query}`} {...route.value} />;
}
