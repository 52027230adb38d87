"""The routes of imports and exports. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.transfer.api import entry_lists, tables
from tournaments.transfer.api import tournament_files as file_calls
from tournaments.transfer.views import downloads, festival_list, imports, standings_block, tournament_files

of_desk = [
    path("players/entries/private.xlsx", downloads.private_list, name="private_list"),
    path("players/import/", imports.import_players_page, name="import_players"),
    path("players/import/preview/", imports.preview_players, name="preview_players"),
    path("players/import/save/", imports.save_players, name="save_players"),
    path("export/standings-block/", standings_block.standings_block_page, name="standings_block"),
    path("export/federation.xlsx", downloads.federation_sheet, name="federation_sheet"),
    path("export/file/", tournament_files.download_file, name="tournament_file"),
    path("export/import/", imports.import_results_page, name="import_results"),
    path("export/import/preview/", imports.preview_results, name="preview_results"),
    path("export/import/save/", imports.save_results, name="save_results"),
]
of_api = [
    path("tables/<slug:table>/", tables.OneTable.as_view(), name="table"),
    path("export.xlsx", tables.Workbook.as_view(), name="workbook"),
    path("federation/", tables.Federation.as_view(), name="federation"),
    path("file/", file_calls.OwnFile.as_view(), name="file"),
]

public = [
    path("t/<slug:slug>/export.xlsx", downloads.workbook, name="workbook"),
    path("t/<slug:slug>/export/<slug:key>.<slug:kind>", downloads.one_table, name="one_table"),
    path("f/<slug:slug>/export.xlsx", downloads.whole_festival, name="festival_workbook"),
]
desk: list[URLPattern | URLResolver] = [
    path("add/", tournament_files.add_tournament_page, name="add_tournament"),
    path("add/preview/", tournament_files.preview_tournament, name="preview_tournament"),
    path("add/save/", tournament_files.save_tournament, name="save_tournament"),
    path("f/<slug:slug>/accounts.xlsx", downloads.accounts, name="accounts"),
    path("t/<slug:slug>/", include(of_desk)),
    path("f/<slug:slug>/import/", festival_list.import_page, name="import_list"),
    path("f/<slug:slug>/import/preview/", festival_list.preview_list, name="preview_list"),
    path("f/<slug:slug>/import/save/", festival_list.save_list, name="save_list"),
]
api: list[URLPattern | URLResolver] = [
    path("tournaments/<slug:slug>/", include(of_api)),
    path("festivals/<slug:slug>/entry-list/", entry_lists.EntryList.as_view(), name="entry_list"),
    path("festivals/<slug:slug>/export.xlsx", tables.FestivalWorkbook.as_view(), name="festival_workbook"),
    path("festivals/<slug:slug>/accounts.xlsx", tables.Accounts.as_view(), name="accounts"),
    path("tournament-files/", file_calls.AddedFiles.as_view(), name="add_file"),
]
