"""The Finnish that views hand to templates."""

NO_SUCH_DEAL = "Tällä koodilla ei löydy jakoa. Tarkista, että linkki on kopioitu kokonaan."
