from tests import world
from tests.factories import make_players, run_jobs
from transfer.people.merging import merge_players


class World(world.World):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        twins = make_players(self.club, f"{world.MARK} twin", f"{world.MARK} double")
        self.objects["merge"] = merge_players(*twins, actor=self.owner)
        run_jobs()
