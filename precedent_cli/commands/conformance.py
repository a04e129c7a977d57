"""Has mypy check each command against the `Command` protocol.

Nothing imports this file. `scripts/gen-reference.py` writes it.
"""

import precedent_cli.commands.alias
import precedent_cli.commands.amend
import precedent_cli.commands.analyze
import precedent_cli.commands.audit
import precedent_cli.commands.brief
import precedent_cli.commands.check
import precedent_cli.commands.check_constraint
import precedent_cli.commands.completion
import precedent_cli.commands.confidential
import precedent_cli.commands.consolidate
import precedent_cli.commands.cypher
import precedent_cli.commands.decay
import precedent_cli.commands.demo
import precedent_cli.commands.deprecate
import precedent_cli.commands.diverge
import precedent_cli.commands.doctor
import precedent_cli.commands.export
import precedent_cli.commands.first_run_audit
import precedent_cli.commands.guard
import precedent_cli.commands.history
import precedent_cli.commands.hook
import precedent_cli.commands.import_
import precedent_cli.commands.init
import precedent_cli.commands.install
import precedent_cli.commands.list
import precedent_cli.commands.maintain
import precedent_cli.commands.map
import precedent_cli.commands.mcp
import precedent_cli.commands.merge_project
import precedent_cli.commands.observe
import precedent_cli.commands.off
import precedent_cli.commands.on
import precedent_cli.commands.owner
import precedent_cli.commands.plan
import precedent_cli.commands.principle
import precedent_cli.commands.prior
import precedent_cli.commands.privacy
import precedent_cli.commands.promote
import precedent_cli.commands.propose
import precedent_cli.commands.purge
import precedent_cli.commands.rebuild
import precedent_cli.commands.record
import precedent_cli.commands.regret
import precedent_cli.commands.report
import precedent_cli.commands.retract
import precedent_cli.commands.review
import precedent_cli.commands.scan
import precedent_cli.commands.search
import precedent_cli.commands.selftest
import precedent_cli.commands.semantic
import precedent_cli.commands.show
import precedent_cli.commands.standing_orders
import precedent_cli.commands.statusline
import precedent_cli.commands.suggest
import precedent_cli.commands.sweep
import precedent_cli.commands.sync
import precedent_cli.commands.tag
import precedent_cli.commands.uninstall
from precedent_cli.commands.support.protocol import fits, fits_with_exit_code

fits(precedent_cli.commands.alias)
fits(precedent_cli.commands.amend)
fits_with_exit_code(precedent_cli.commands.analyze)
fits_with_exit_code(precedent_cli.commands.audit)
fits(precedent_cli.commands.brief)
fits(precedent_cli.commands.check)
fits(precedent_cli.commands.check_constraint)
fits(precedent_cli.commands.completion)
fits(precedent_cli.commands.confidential)
fits(precedent_cli.commands.consolidate)
fits(precedent_cli.commands.cypher)
fits(precedent_cli.commands.decay)
fits(precedent_cli.commands.demo)
fits(precedent_cli.commands.deprecate)
fits(precedent_cli.commands.diverge)
fits_with_exit_code(precedent_cli.commands.doctor)
fits(precedent_cli.commands.export)
fits(precedent_cli.commands.first_run_audit)
fits(precedent_cli.commands.guard)
fits(precedent_cli.commands.history)
fits(precedent_cli.commands.hook)
fits(precedent_cli.commands.import_)
fits(precedent_cli.commands.init)
fits(precedent_cli.commands.install)
fits(precedent_cli.commands.list)
fits(precedent_cli.commands.maintain)
fits(precedent_cli.commands.map)
fits(precedent_cli.commands.mcp)
fits(precedent_cli.commands.merge_project)
fits(precedent_cli.commands.observe)
fits(precedent_cli.commands.off)
fits(precedent_cli.commands.on)
fits(precedent_cli.commands.owner)
fits(precedent_cli.commands.plan)
fits(precedent_cli.commands.principle)
fits(precedent_cli.commands.prior)
fits(precedent_cli.commands.privacy)
fits(precedent_cli.commands.promote)
fits(precedent_cli.commands.propose)
fits(precedent_cli.commands.purge)
fits(precedent_cli.commands.rebuild)
fits(precedent_cli.commands.record)
fits(precedent_cli.commands.regret)
fits(precedent_cli.commands.report)
fits(precedent_cli.commands.retract)
fits(precedent_cli.commands.review)
fits_with_exit_code(precedent_cli.commands.scan)
fits(precedent_cli.commands.search)
fits_with_exit_code(precedent_cli.commands.selftest)
fits(precedent_cli.commands.semantic)
fits(precedent_cli.commands.show)
fits(precedent_cli.commands.standing_orders)
fits(precedent_cli.commands.statusline)
fits(precedent_cli.commands.suggest)
fits_with_exit_code(precedent_cli.commands.sweep)
fits(precedent_cli.commands.sync)
fits(precedent_cli.commands.tag)
fits(precedent_cli.commands.uninstall)
