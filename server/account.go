package main

import (
	"context"
	"fmt"
	"net/url"
	"text/tabwriter"
	"time"

	"egolens/server/internal/library"
	"egolens/server/internal/web/account"
)

type accountCmd struct {
	dataFlag
	List   listAccountsCmd  `cmd:"" default:"withargs" help:"List the accounts."`
	Add    addAccountCmd    `cmd:"" help:"Add an account, and print its sign-in link."`
	Link   linkAccountCmd   `cmd:"" help:"Print a link that lets its holder choose an account's password."`
	Remove removeAccountCmd `cmd:"" help:"Erase an account with its footage, labels and models."`
}

// with opens the Library for as long as do runs.
func (a *accountCmd) with(ctx context.Context, open func(context.Context, string) (*library.Library, error), do func(*library.Library) error) error {
	lib, err := open(ctx, a.Data)
	if err != nil {
		return err
	}
	defer lib.Close()
	return do(lib)
}

type listAccountsCmd struct {
	JSON bool `help:"Print the result as JSON."`
}

func (cmd *listAccountsCmd) Run(ctx context.Context, c console, parent *accountCmd) error {
	return parent.with(ctx, openLibrary, func(lib *library.Library) error {
		accounts, err := lib.Accounts(ctx)
		if err != nil {
			return err
		}
		if cmd.JSON {
			return printJSON(c.out, accounts)
		}
		answer := map[bool]string{true: "yes", false: "no"}
		table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "Name\tAdministrator\tPassword")
		for _, a := range accounts {
			fmt.Fprintf(table, "%s\t%s\t%s\n", a.Name, answer[a.Admin], answer[a.Claimed])
		}
		return table.Flush()
	})
}

type linkFlag struct {
	PublicURL *url.URL `default:"http://127.0.0.1:8640/" env:"EGOLENS_PUBLIC_URL" placeholder:"URL" help:"The address at which the person reaches egolens (${default})."`
}

func (f linkFlag) printLink(ctx context.Context, c console, lib *library.Library, to library.Account) error {
	token, err := account.New(lib, time.Now).Issue(ctx, to.ID)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.log, "Whoever opens this link within %.0f days chooses the password of %s:\n", account.LinkLifetime.Hours()/24, to.Name)
	_, err = fmt.Fprintln(c.out, token.URL(f.PublicURL.String()))
	return err
}

type addAccountCmd struct {
	Name  string `arg:"" help:"The account's name."`
	Admin bool   `help:"Let it invite people and delete accounts."`
	linkFlag
}

func (cmd *addAccountCmd) Run(ctx context.Context, c console, parent *accountCmd) error {
	return parent.with(ctx, library.Open, func(lib *library.Library) error {
		added, err := lib.AddAccount(ctx, cmd.Name, cmd.Admin)
		if err != nil {
			return err
		}
		return cmd.printLink(ctx, c, lib, added)
	})
}

type linkAccountCmd struct {
	User string `placeholder:"NAME" help:"The account; needed once there are two."`
	linkFlag
}

func (cmd *linkAccountCmd) Run(ctx context.Context, c console, parent *accountCmd) error {
	return parent.with(ctx, library.Open, func(lib *library.Library) error {
		found, err := lib.FindAccount(ctx, cmd.User)
		if err != nil {
			return err
		}
		return cmd.printLink(ctx, c, lib, found)
	})
}

type removeAccountCmd struct {
	User string `required:"" placeholder:"NAME" help:"The account."`
	Yes  bool   `help:"Confirm it. This cannot be undone."`
}

func (cmd *removeAccountCmd) Run(ctx context.Context, c console, parent *accountCmd) error {
	return parent.with(ctx, openLibrary, func(lib *library.Library) error {
		found, err := lib.FindAccount(ctx, cmd.User)
		if err != nil {
			return err
		}
		if !cmd.Yes {
			return fmt.Errorf("this erases %s's footage, labels and models for good; add --yes to do it", found.Name)
		}
		if err := lib.As(found.ID).DeleteAccount(ctx, found.ID); err != nil {
			return err
		}
		_, err = fmt.Fprintf(c.log, "Erased %s.\n", found.Name)
		return err
	})
}
