import { QualityGovernor } from '../view/quality.ts';
import type { Shot } from '../view/shot.ts';

export class Stage {
  readonly canvas = document.createElement('canvas');
  readonly governor = new QualityGovernor();

  draw({ scene }: Shot): void {
    this.governor.record(scene.elapsedMs);
  }
}

export async function sharedStage(): Promise<Stage> {
  return new Stage();
}
