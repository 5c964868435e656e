"""`atomgraph rules`: list the rules, or explain one."""

from difflib import get_close_matches

import click

from atomgraph.checks.catalogue import explained, page, strength
from atomgraph.checks.rules.table import RULE_NAMED, RULES


@click.command()
@click.argument("name", required=False)
@click.option("--markdown", is_flag=True, help="Write all of them as one page of docs.")
def command(name: str | None, markdown: bool) -> None:
    """List the rules that findings name, or explain the one called NAME."""
    if markdown:
        click.echo(page(), nl=False)
    elif name is None:
        for rule in RULES:
            click.echo(f"{rule.name:25} {strength(rule):9}{rule.docs.partition('. ')[0].rstrip('.')}.")
    elif name in RULE_NAMED:
        click.echo(explained(RULE_NAMED[name]), nl=False)
    else:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, RULE_NAMED, 1))
        raise click.UsageError(f"No rule is called {name!r}.{hint} `atomgraph rules` lists them.")
