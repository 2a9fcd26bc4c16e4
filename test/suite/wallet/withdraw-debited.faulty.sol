pragma solidity >=0.7.0 <0.9.0;

contract SavingsBank {
    struct Account {
        uint256 balance;
        uint256 operations;
    }

    mapping(address => Account) public accounts;

    function payIn() external payable {
        accounts[msg.sender].balance += msg.value;
        accounts[msg.sender].operations++;
    }

    function payOut(uint256 amount) external {
        debit(msg.sender, amount);
        payable(msg.sender).transfer(amount);
    }

    function debit(address holder, uint256 amount) private {
        Account memory account = accounts[holder];
        require(account.balance >= amount, "insufficient funds");
        account.balance -= amount;
        accounts[holder].operations++;
    }
}
