"""${message}"""

import sqlalchemy as sa
from alembic import op
% if imports:
${imports}
% endif

revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade() -> None:
    # A rebuilt table keeps AUTOINCREMENT only with table_kwargs={"sqlite_autoincrement": True}.
    ${upgrades if upgrades else "pass"}
