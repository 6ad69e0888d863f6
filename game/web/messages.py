"""The sentences that views hand to templates."""

from django.utils.translation import gettext_lazy as _

GROUP_RENAMED = _("Porukan nimi on tallennettu.")
MEMBER_REMOVED = _("Jäsen on poistettu porukasta.")
LINK_RENEWED = _("Kutsulinkki on uusittu. Uusi linkki on porukan sivulla.")
GROUP_REPORTED = _("Kiitos. Ilmoituksesi on lähetetty valvojalle.")

NO_SUCH_DATE = _("Tällaista päivää ei ole kalenterissa. Valitse päivä arkistosta.")
NO_SUCH_SUITS = _("Päivän jaossa on 1, 2 tai 4 maata.")
NO_SUCH_MONTH = _("Siltä kuukaudelta ei ole päivän jakoja. Valitse päivä arkistosta.")
