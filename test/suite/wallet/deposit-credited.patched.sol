pragma solidity >=0.4.24 <0.6.0;

contract PiggyBank {
    mapping(address => uint) public savings;

    function deposit() public payable {
        savings[msg.sender] += msg.value;
    }

    function withdraw(uint amount) public {
        require(amount <= savings[msg.sender], "not enough saved");
        savings[msg.sender] -= amount;
        msg.sender.transfer(amount);
    }
}
